// Choices that this browser remembers. Every page loads this, and each switch that is on becomes
// a data attribute of <html>.

const chosen = document.documentElement.dataset;
// Those that have been on or off in this page's life. Storage names them, so none needs listing.
/** @type {Set<string>} */
const switches = new Set();

/** Storage can be full or forbidden; the page then simply forgets. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`batak:${key}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}

/** @param {string} key @returns {unknown} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`batak:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name */
export function prefers(name) {
  return name in chosen;
}

/** Calls `listener` whenever that switch is turned, here or in another tab. @param {string} name @param {() => void} listener */
export function onPreference(name, listener) {
  document.addEventListener(`preference:${name}`, listener);
}

/** @param {string} name @param {boolean} on */
function apply(name, on) {
  switches.add(name);
  for (const box of document.querySelectorAll(`input[data-preference=${name}]`)) box.checked = on;
  if (on === prefers(name)) return;
  if (on) chosen[name] = "";
  else delete chosen[name];
  document.dispatchEvent(new Event(`preference:${name}`));
}

function storedSwitches() {
  try {
    const names = Object.keys(localStorage).flatMap((key) => key.match(/^batak:(\w+)$/)?.[1] ?? []);
    return names.filter((name) => typeof recall(name) === "boolean");
  } catch {
    return [];
  }
}

function load() {
  // A checkbox that the page gives as checked is on until it is turned off.
  const usual = Array.from(document.querySelectorAll("input[data-preference][checked]"), (box) => box.dataset.preference ?? "");
  for (const name of new Set([...switches, ...usual, ...storedSwitches()])) {
    apply(name, (recall(name) ?? usual.includes(name)) === true);
  }
}

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.preference)) return;
  const name = target.dataset.preference;
  remember(name, target.checked);
  apply(name, target.checked);
});
window.addEventListener("storage", load);
// A page restored by the Back button has missed those events.
window.addEventListener("pageshow", (event) => event.persisted && load());
load();
