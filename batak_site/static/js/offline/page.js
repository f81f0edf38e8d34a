// The offline page. The address's #play-classic, #play-esli and so on say which match is on the table.

import { perspective } from "../engine/match.js";
import { find } from "../find.js";
import { Game, MY_SEAT } from "./game.js";
import { Runner } from "./runner.js";
import { Save } from "./saves.js";
import { dealSummary } from "./scene.js";
import { rulesets } from "./supplies.js";
import { offerWayBack } from "./way-back.js";

const saves = Object.keys(rulesets).map((variant) => new Save(variant));
/** @type {Runner?} */
let runner = null;

/** @param {Save} save */
const panelOf = (save) => find(`[data-game="${save.variant}"]`);

const isAtRisk = () => saves.some((save) => save.unsaved && save.state === "running");

/** @param {HTMLAnchorElement} link @param {Save} save */
function offerDownload(link, { download }) {
  link.href = download.href;
  link.download = download.file;
}

function showSaves() {
  for (const save of saves) {
    const panel = panelOf(save);
    panel.dataset.saved = save.state;
    offerDownload(find("a[data-saved-record]", panel), save);
    if (!save.game) continue;
    const view = perspective(save.game.match, MY_SEAT);
    find("[data-standing]", panel).innerHTML = dealSummary({ ...view, trump: null });
  }
}

/** @param {Save} save */
function showMenu(save) {
  const link = find("a#record-so-far");
  offerDownload(link, save);
  // After the match, the result has the link.
  link.hidden = save.state === "over";
  link.toggleAttribute("data-record", !link.hidden);
  find(".unsaved").hidden = find("[data-unsaved]").hidden = !save.unsaved;
  document.body.toggleAttribute("data-at-risk", isAtRisk());
}

function route() {
  const wasPlaying = runner;
  runner?.stop();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const save of saves) save.catchUp();
  const save = saves.find(({ variant, game }) => game && location.hash === `#play-${variant}`);
  document.body.toggleAttribute("data-playing", Boolean(save));
  if (save) {
    const { seats, handSize } = rulesets[save.variant];
    Object.assign(find(".stage").dataset, { seats, handSize });
  }
  runner = save ? new Runner(save, () => showMenu(save)) : null;
  runner?.show();
  showSaves();
  if (save) find(".bar h1").textContent = find("#menu-title").textContent = find(".game-name", panelOf(save)).textContent;
  else if (wasPlaying) find("#games h1").focus();
}

/** @param {Save} save */
function play(save, anew = false) {
  if (anew) save.keep(Game.start(save.variant, {}));
  history.pushState(null, "", `#play-${save.variant}`);
  route();
}

/** @param {Save} save */
function askToStartAnew(save) {
  offerDownload(find("#anew a"), save);
  find("[data-replace]").onclick = () => play(save, true);
  find("dialog#anew").showModal();
}

/** A saved match is never replaced unasked. @param {Save} save */
function playBots(save) {
  save.catchUp();
  if (save.state === "damaged") askToStartAnew(save);
  else play(save, save.state !== "running");
}

/** "Play bots" on the home page leads here when the server is gone. Says whether play began. */
function playAsAsked() {
  const asked = new URLSearchParams(location.search).get("play");
  const save = saves.find(({ variant }) => variant === asked);
  if (!save) return false;
  history.replaceState(null, "", location.pathname);
  playBots(save);
  return Boolean(runner);
}

/** @param {Message} message */
export function receive(message) {
  runner?.receive(message);
  return true;
}

/** Says whether a match began in place of one online. */
export function startPage() {
  for (const save of saves) {
    const button = find("button[data-play-bots]", panelOf(save));
    button.disabled = false;
    button.addEventListener("click", () => playBots(save));
    find("[data-anew]", panelOf(save)).addEventListener("click", () => askToStartAnew(save));
  }
  find("[data-rules]").addEventListener("click", () => find("dialog#rules-dialog").showModal());
  window.addEventListener("hashchange", route);
  window.addEventListener("pageshow", (event) => event.persisted && route());
  window.addEventListener("storage", () => {
    if (runner) return void runner.follow();
    for (const save of saves) save.catchUp();
    showSaves();
  });
  window.addEventListener("beforeunload", (event) => {
    if (isAtRisk()) event.preventDefault();
  });
  find("[data-seven-days]").hidden = navigator.standalone !== false;
  offerWayBack();
  route();
  return playAsAsked();
}
