// The offline page. A hash such as #play-esli names the match.

import { perspective } from "../engine/match.js";
import { find } from "../find.js";
import { Game, MY_SEAT } from "./game.js";
import { fillForm, form, readForm, showHouseRules } from "./house-rules.js";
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
    const { ruleset, length } = save.game.record, usual = rulesets[save.variant];
    const usualLength = ruleset.lengthOption === usual.lengthOption && length === usual.defaultLength;
    panel.toggleAttribute("data-own-rules", Boolean(ruleset.options) || !usualLength);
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
  if (save.game) showHouseRules(save.game);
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

/** With `options`, a new match. @param {Save} save @param {Record<string, unknown>} [options] */
function play(save, options) {
  if (options) save.keep(Game.start(save.variant, options));
  history.pushState(null, "", `#play-${save.variant}`);
  route();
}

/** A game keeps the rules of its last match until others are chosen. @param {Save} save */
const lastOptions = (save) => save.game?.options ?? {};

/** @param {Save} save @param {Record<string, unknown>} options */
function askToStartAnew(save, options = lastOptions(save)) {
  offerDownload(find("#anew a"), save);
  find("[data-replace]").onclick = () => play(save, options);
  find("dialog#anew").showModal();
}

/** A saved match is never replaced unasked. @param {Save} save @param {Record<string, unknown>} [options] */
function playBots(save, options) {
  save.catchUp();
  if (save.state === "running" && !options) play(save);
  else if (save.state === "running" || save.state === "damaged") askToStartAnew(save, options);
  else play(save, options ?? lastOptions(save));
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
  find("[data-setup]").addEventListener("click", () => {
    fillForm(saves.flatMap(({ game }) => game ?? []));
    find("dialog#setup").showModal();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = readForm(), save = saves.find(({ variant }) => variant === chosen?.variant);
    if (save) playBots(save, chosen?.options);
  });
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
