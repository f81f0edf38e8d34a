// What a table's socket is doing, for whatever must not be lost with it.

/** @typedef {(detail: string) => void} Listener */

export const isLive = Boolean(document.getElementById("socket"));

// A socket is "opening" until its first frame, the whole view, is on the page.
let state = isLive ? "opening" : "settled";
/** @type {HtmxConnection?} */
let opened = null;
/** @type {Record<"cut" | "return" | "refusal" | "frame", Listener[]>} */
const listeners = { cut: [], return: [], refusal: [], frame: [] };
/** @param {keyof typeof listeners} event */
const tell = (event, detail = "") => listeners[event].forEach((listener) => listener(detail));

export const isCut = () => state === "cut";
export const isSettled = () => state === "settled";
/** @param {Listener} listener */
export const onCut = (listener) => listeners.cut.push(listener);
/** After the whole view of each socket, the first included. @param {Listener} listener */
export const onReturn = (listener) => listeners.return.push(listener);
/** After each notice from the server, with its reason. The view may or may not come with it. @param {Listener} listener */
export const onRefusal = (listener) => listeners.refusal.push(listener);
/** After each frame, with its text. @param {Listener} listener */
export const onFrame = (listener) => listeners.frame.push(listener);

document.addEventListener("htmx:ws:close", () => {
  [state, opened] = ["cut", null];
  tell("cut");
});
document.addEventListener("htmx:ws:after:connection", ({ detail }) => {
  [state, opened] = ["opening", detail.connection];
});
document.addEventListener("htmx:ws:after:message:incoming", ({ detail: { connection, message } }) => {
  tell("frame", message.data);
  if (message.data.includes('<div id="notice"')) tell("refusal", document.querySelector("#notice p")?.dataset.reason);
  if (connection === opened && state === "opening" && message.data.includes('<div id="table"')) {
    state = "settled";
    tell("return");
  }
});
