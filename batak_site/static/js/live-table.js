// A table whose match runs on the server.

import { recall, remember } from "./preferences.js";
import { openSocket } from "./socket.js";
import { startBoard } from "./table/board.js";
import { afterPause } from "./table/clock.js";
import { stage, table } from "./table/elements.js";
import { offerHints } from "./table/hints.js";
import { sayPlainly } from "./table/notices.js";
import { offerSharing } from "./table/sharing.js";
import { startTalk } from "./table/talk.js";

const socket = document.getElementById("socket");
let send = () => false;

/** Opening a table's link takes a free seat. It comes first, since it may set the cookie. */
async function acceptSeat() {
  const form = document.getElementById("act");
  if (!form.dataset.offerSeat) return;
  const request = { method: "POST", body: new FormData(form), headers: { Accept: "application/json" } };
  try {
    const { refusal } = await (await fetch(form.dataset.offerSeat, request)).json();
    if (refusal) sayPlainly(refusal);
  } catch {
    // The "Sit down" button is still there.
  }
}

/** The commitment and the nonce are kept, so that this browser can check the shuffle later. */
function sendNonce() {
  if (table.dataset.owesNonce === undefined) return;
  const key = `shuffle:${socket.dataset.code}`;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const kept = recall(key) ?? {
    commitment: document.getElementById("commitment").textContent,
    seat: Number(table.dataset.seat),
    nonce: Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""),
  };
  remember(key, kept);
  send({ type: "nonce", nonce: kept.nonce });
}

startBoard((message) => send(message));
startTalk((message) => send(message));
offerHints((message) => send(message));
offerSharing();
// Frames that the network has bunched up must not hurry a finished trick away.
socket.addEventListener("htmx:ws:before:message:incoming", (event) => {
  event.detail.waitUntil(afterPause());
});
socket.addEventListener("htmx:ws:after:message:incoming", sendNonce);
// A page restored by the Back button has a closed socket and an old view.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

acceptSeat().then(() => {
  send = openSocket(socket, (connected) => stage.toggleAttribute("data-disconnected", !connected));
});
