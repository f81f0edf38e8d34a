// Notes each sound that a page starts, by its length, and each animation that a script starts.

const heard = [];
const seen = [];

const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when) {
  heard.push(this.buffer.length);
  start.call(this, when);
};

const { animate } = Element.prototype;
Element.prototype.animate = function (...request) {
  const animation = animate.apply(this, request);
  const properties = animation.effect.getKeyframes().flatMap(Object.keys);
  const { duration } = animation.effect.getTiming();
  if (duration) seen.push({ what: this.className, id: this.id, properties });
  return animation;
};

function hide(hidden) {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

Object.assign(window, { heard, seen, hide });
