// The button that shares a picture of a finished match or of standings. The rest is loaded when it is pressed.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share-picture]");
  if (!button || button.hasAttribute("aria-busy")) return;
  const label = button.children[1];
  button.dataset.label ??= label.textContent;
  button.setAttribute("aria-busy", "true");
  try {
    const { sharePicture } = await import("./sharing.js");
    label.textContent = button.dataset[(await sharePicture(button)) ? "label" : "ready"] ?? "";
  } catch {
    label.textContent = button.dataset.failed ?? "";
  }
  button.removeAttribute("aria-busy");
});
