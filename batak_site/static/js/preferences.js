// Choices that this browser remembers. Each becomes a data attribute of <html>.

/** Storage can be full or forbidden; the page then simply forgets. */
export function remember(key, value) {
  try {
    localStorage.setItem(`batak:${key}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`batak:${key}`));
  } catch {
    return null;
  }
}

export function bindPreferences() {
  for (const box of document.querySelectorAll("input[data-preference]")) {
    const name = box.dataset.preference;
    const apply = () => {
      if (box.checked) document.documentElement.dataset[name] = "";
      else delete document.documentElement.dataset[name];
    };
    box.checked = recall(name) === true;
    apply();
    box.addEventListener("change", () => {
      remember(name, box.checked);
      apply();
    });
  }
}
