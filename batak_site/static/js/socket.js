// Keeps a page's htmx socket alive, and says when it is not.

import { find } from "./find.js";
import { askServer, rest } from "./reach.js";

// The server is never quiet for longer than 3.25 s (tables/runtime/sockets.py).
const SILENCE_MS = 4500;
// The visitor has signed in or out, or has been banned.
const IDENTITY_CHANGED = 4001;
// Newer sockets of the same player or address have taken this one's place.
const DISPLACED = 4002;
const TOO_FAST = 4003;
// After this many failures, a page rests its longest.
const MANY_FAILURES = 4;
// The tab in which they did so must get its new cookie first.
const COOKIE_WAIT_MS = 1000;

function startAfresh() {
  // Reloading a waiting room would take another seat in it.
  if (document.querySelector("#table[data-phase=waiting]")) location.replace("/");
  else location.reload();
}

/** Reconnecting unasked would only displace another page, and so on for ever. */
function offerToContinue() {
  const panel = find("#displaced");
  const button = find("button", panel);
  document.body.toggleAttribute("data-displaced", true);
  panel.hidden = false;
  button.addEventListener("click", () => location.reload());
  button.focus();
}

/**
 * @param {HTMLElement} element has hx-ws:connect and hx-trigger="connect"
 * @param {(connected: boolean) => void} onChange
 * @returns {Send}
 */
export function openSocket(element, onChange) {
  /** @type {HtmxConnection?} */
  let connection = null;
  let watchdog = 0;
  let failures = 0;

  // A dead socket may never report its close, so tell htmx that it has.
  const giveUp = () => connection?.socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  const expectNews = (within = SILENCE_MS) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, within);
  };
  // Each failed handshake makes Firefox delay the next, by up to a minute. So only the first is
  // tried blind. One that is given up does not count, and a fresh line may pass where HTTP hangs.
  const reconnect = async () => {
    do await rest(failures++);
    while (failures > 1 && (await askServer()) === "down");
    element.dispatchEvent(new Event("connect"));
  };

  htmx.config.ws = { reconnect: false, pauseOnBackground: false, maxOutgoingMessagesQueueSize: 0 };
  element.addEventListener("htmx:ws:before:connection", ({ detail }) => {
    // The last socket's frames may still be waiting their turn.
    if (connection) detail.connection.receiving = connection.receiving;
    connection = detail.connection;
    // A handshake can hang too, and a busy server holds it for a while.
    expectNews(2 * SILENCE_MS);
  });
  element.addEventListener("htmx:ws:after:connection", () => {
    failures = 0;
    expectNews();
    connection?.socket?.addEventListener("message", () => expectNews(), { signal: connection.abortController?.signal });
    onChange(true);
  });
  element.addEventListener("htmx:ws:close", ({ detail: { code } }) => {
    clearTimeout(watchdog);
    onChange(false);
    if (code === TOO_FAST) failures = MANY_FAILURES;
    if (code === IDENTITY_CHANGED) setTimeout(startAfresh, COOKIE_WAIT_MS);
    else if (code === DISPLACED) offerToContinue();
    else reconnect();
  });
  window.addEventListener("offline", giveUp);
  window.addEventListener("online", () => {
    // A handshake that was begun with no network is not worth waiting for.
    if (connection?.socket?.readyState !== WebSocket.CONNECTING) return;
    failures = 0;
    giveUp();
  });

  htmx.process(element);
  element.dispatchEvent(new Event("connect"));

  return (message) => {
    if (connection?.socket?.readyState !== WebSocket.OPEN) return false;
    connection.socket.send(JSON.stringify(message));
    return true;
  };
}
