// The parts of the page that the table's scripts share.

// Frames rewrite every attribute of #table, so the page's own state goes on the stage around it.
export const stage = document.querySelector(".stage");
export const table = document.getElementById("table");
// Sentences and markup in the page's language (tables/board/notices.py).
export const words = JSON.parse(document.getElementById("notices").textContent);

/** Calls `listener` now, and after every frame, before the browser paints it. */
export function onEveryFrame(listener) {
  new MutationObserver(listener).observe(table, { attributes: true });
  listener();
}
