// Puts a scene on the page through htmx, as a socket's frame would be (tables/board/frames.py).

/** @type {Record<string, string>} */
let shown = {};
let drawing = Promise.resolve();

/** Resolves once it is on the page. @param {import("./scene.js").Scene} scene */
export function draw({ data, contents }) {
  const changed = Object.entries(contents)
    .filter(([id, html]) => shown[id] !== html)
    .map(([id, html]) => `<div id="${id}" hx-swap-oob="innerMorph">${html}</div>`);
  const attributes = Object.entries(data).map(([name, value]) => `data-${name}="${value}"`);
  const text = `${changed.join("")}<div id="table" hx-swap-oob="outerMorph" ${attributes.join(" ")}></div>`;
  const { body } = document;
  shown = contents;
  drawing = drawing.then(() => htmx.swap({ text, sourceElement: body, target: body, swap: "none" }));
  return drawing;
}

/** So that nothing of one match, such as a selected card, carries over into the next. */
export function clear() {
  const contents = Object.fromEntries(Object.keys(shown).map((id) => [id, ""]));
  return draw({ data: { phase: "waiting", version: 0, turn: 0 }, contents });
}
