// The lessons that this browser has seen to their end. Their list ticks them.

import { recall, remember } from "../preferences.js";

const stored = recall("lessons");
const finished = new Set(Array.isArray(stored) ? stored : []);

/** @param {string} variant */
export const finish = (variant) => remember("lessons", [...finished.add(variant)]);

for (const link of document.querySelectorAll("[data-lesson]")) link.toggleAttribute("data-finished", finished.has(link.dataset.lesson));
