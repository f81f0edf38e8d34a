// Tells a browser that is too old for the table so. It is ES5 and no module, so that one can run it.
// Of all that the pages need, these came last (docs/playing.md).
if (!(window.CSS && CSS.supports && CSS.supports("height", "1dvh") && CSS.supports("selector(:has(a))"))) {
  /** @type {HTMLElement} */ (document.getElementById("old-browser")).removeAttribute("hidden");
}
