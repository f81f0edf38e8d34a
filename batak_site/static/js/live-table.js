// A table whose match runs on the server.

import { find } from "./find.js";
import { keepCommitment, keepHand, nonceFor } from "./shuffle/kept.js";
import { openSocket } from "./socket.js";
import { startBoard } from "./table/board.js";
import { afterPause } from "./table/clock.js";
import { handSize, onEveryFrame, stage, table } from "./table/elements.js";
import { offerHints } from "./table/hints.js";
import { sayPlainly } from "./table/notices.js";
import { resending } from "./table/outbox.js";
import { offerSharing } from "./sharing.js";
import { reportSight } from "./table/sight.js";
import { startTalk } from "./table/talk.js";
import { offerTempo } from "./table/tempo.js";

const socket = find("#socket");
/** @type {Send} */
let send = () => false;

/** Opening a table's link takes a free seat, or a place in line. It comes first, since it may set the cookie. */
async function acceptSeat() {
  const form = find("form#act");
  if (!form.dataset.offerSeat) return;
  const request = { method: "POST", body: new FormData(form), headers: { Accept: "application/json" } };
  try {
    const { refusal } = await (await fetch(form.dataset.offerSeat, request)).json();
    if (refusal) sayPlainly(refusal);
  } catch {
    // The "Sit down" button is still there.
  }
}

/** The commitment, the nonce, each hand and each kitty are kept, so that this browser can check them later. */
function witnessShuffle() {
  const { code = "" } = socket.dataset;
  const seat = Number(table.dataset.seat);
  const commitment = find("#commitment").textContent;
  if (table.dataset.owesNonce !== undefined) send({ type: "nonce", nonce: nonceFor(code, commitment, seat) });
  const cards = Array.from(document.querySelectorAll("#hand .card"), (card) => card.dataset.move ?? "");
  if (cards.length) keepCommitment(code, commitment, seat);
  // A hand that has taken the kitty is full again, but is not the one that was dealt.
  const kitty = Array.from(table.querySelectorAll(".fresh-kitty [data-card]"), (card) => card.dataset.card ?? "");
  if (kitty.length) keepHand(code, seat, kitty, "kitties");
  else if (cards.length === handSize) keepHand(code, seat, cards);
}

/** A first visit waits for none of these styles. Each comes once cards are played, or with what it styles. */
function loadLateStyles() {
  for (const link of document.querySelectorAll("link[data-href]:not([href])")) {
    const { href = "", with: styled } = link.dataset;
    if (table.dataset.phase !== "play" && !document.querySelector(styled ?? "#outcome > *")) continue;
    // If the network fails, the next frame tries again.
    link.onerror = () => link.removeAttribute("href");
    link.setAttribute("href", href);
  }
}

reportSight((message) => send(message));
startBoard((message) => send(message));
startTalk((message) => send(message));
offerHints((message) => send(message));
offerTempo((message) => send(message));
offerSharing();
onEveryFrame(loadLateStyles);
document.addEventListener("click", loadLateStyles);
socket.addEventListener("htmx:ws:after:message:incoming", loadLateStyles);
// Frames that the network has bunched up must not hurry a finished trick away.
socket.addEventListener("htmx:ws:before:message:incoming", (event) => {
  event.detail.waitUntil(afterPause());
});
socket.addEventListener("htmx:ws:after:message:incoming", witnessShuffle);
// A page restored by the Back button has a closed socket and an old view.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

acceptSeat().then(() => {
  send = resending(openSocket(socket, (connected) => stage.toggleAttribute("data-disconnected", !connected)));
});
