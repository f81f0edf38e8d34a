// Typed chat: sending a line, keeping the log in step with the socket's feed, muting and reporting.

import { find } from "./find.js";
import { recall, remember } from "./preferences.js";

const MOST_MUTED = 100;
const PATIENCE_MS = 8000;

const log = find("#chat-log"), lines = find("ol", log), notice = find("#chat-notice");
const form = find("form#chat-form"), field = find("input[name=text]", form);
const stored = recall("muted");
/** The ids of the players whom this browser has muted. @type {Set<string | undefined>} */
const muted = new Set(Array.isArray(stored) ? stored : []);

/** @param {(line: HTMLElement) => void} onLine Hears of each line that has just been said. */
export function startChat(onLine = () => {}) {
  const feed = find("#chat-feed");
  new MutationObserver(() => copyFrom(feed, onLine)).observe(feed, { childList: true });
  copyFrom(feed, onLine);
  takeTyping();
  lines.addEventListener("click", ({ target }) => {
    const line = target.closest("li"), button = target.closest("button");
    if (!line || !button) return;
    if (button.dataset.mute) toggleMute(line);
    else if (button.dataset.reportLine) report(line, button);
    else offerActions(button.getAttribute("aria-expanded") === "true" ? null : line);
  });
}

/** Only new lines are added, so that a screen reader says each once. @param {HTMLElement} feed @param {(line: HTMLElement) => void} onLine */
function copyFrom(feed, onLine) {
  const fed = new Map(Array.from(feed.querySelectorAll("li"), (line) => [line.dataset.line, line]));
  for (const line of [...lines.children]) if (!fed.delete(line.dataset.line)) line.remove();
  for (const original of fed.values()) {
    const line = /** @type {HTMLElement} */ (original.cloneNode(true));
    markIfMuted(line);
    lines.append(line);
    if ("justSaid" in line.dataset && !muted.has(line.dataset.player)) onLine(line);
  }
}

function takeTyping() {
  let key = "";
  field.addEventListener("input", () => (key = notice.textContent = ""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value;
    if (!text.trim()) return;
    // The same for a second tap or a second try, so that the server says the line once.
    key ||= crypto.getRandomValues(new Uint32Array(3)).join("");
    notice.textContent = await post(form.action, { text, key });
    if (notice.textContent || !field.value.startsWith(text)) return;
    field.value = field.value.slice(text.length);
    key = "";
    log.scrollTop = 0;
  });
}

/** The reason why not, or nothing. @param {string} address @param {Record<string, string>} fields */
async function post(address, fields = {}) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: find("input[type=hidden]", form).value, ...fields });
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    return String((await (await fetch(address, { method: "POST", body, signal: patience.signal })).json()).refusal);
  } catch {
    return form.dataset.failed ?? "";
  }
}

/** @param {HTMLElement?} line */
function offerActions(line) {
  lines.querySelector(".line-actions")?.remove();
  for (const each of lines.children) find(".said-by", each).setAttribute("aria-expanded", String(each === line));
  if (!line) return;
  line.append(find("template#line-actions").content.cloneNode(true));
  const mute = find("[data-mute]", line);
  mute.textContent = mute.dataset[muted.has(line.dataset.player) ? "unmute" : "mute"] ?? "";
  mute.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} line */
function toggleMute(line) {
  if (!muted.delete(line.dataset.player)) muted.add(line.dataset.player);
  remember("muted", [...muted].slice(-MOST_MUTED));
  [...lines.children].forEach(markIfMuted);
  offerActions(null);
  find(".said-by", line).focus();
}

/** @param {HTMLElement} line */
function markIfMuted(line) {
  const hidden = (find(".words", line).hidden = muted.has(line.dataset.player));
  find(".said-by", line).dataset.note = hidden ? log.dataset.mutedWord : "";
}

/** @param {HTMLElement} line @param {HTMLElement} button */
async function report(line, { dataset: { reportLine = "", done = "" } }) {
  notice.textContent = (await post(reportLine.replace("/0/", `/${line.dataset.line}/`))) || done;
  offerActions(null);
}
