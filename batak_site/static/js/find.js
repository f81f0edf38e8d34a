/**
 * An element that the page's template always has.
 * @template {string} Selector @param {Selector} selector @param {ParentNode} within
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new TypeError(`Nothing matches ${selector}`);
  return element;
}
