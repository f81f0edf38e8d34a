// Light or dark: the stored choice, or else the system's. This is no module, because a module
// runs only after the first paint.
{
  const KEY = "batak:theme";
  /** @type {Record<string, string>} */
  const GROUNDS = { light: "#f8f0dc", dark: "#21140d" };
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let choice = "system";

  const show = () => {
    const theme = choice === "system" ? (systemIsDark.matches ? "dark" : "light") : choice;
    document.documentElement.dataset.theme = theme;
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", GROUNDS[theme]);
    for (const radio of document.querySelectorAll(".theme-choice input")) {
      radio.checked = radio.value === choice;
    }
  };
  const load = () => {
    try {
      choice = localStorage.getItem(KEY)?.match(/light|dark/)?.[0] ?? "system";
    } catch {
      // Storage is forbidden, so a choice lasts as long as the page.
    }
    show();
  };

  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.closest(".theme-choice"))) return;
    choice = target.value;
    show();
    try {
      localStorage.setItem(KEY, JSON.stringify(choice));
    } catch {
      // As above.
    }
  });
  systemIsDark.addEventListener("change", show);
  document.addEventListener("DOMContentLoaded", show);
  // The choice may change in another tab, or while this page waits behind the Back button.
  window.addEventListener("storage", (event) => event.key === KEY && load());
  window.addEventListener("pageshow", load);
  load();
}
