// The page's translated sentences, from its `template[data-words]` elements.

import { find } from "../find.js";
import { fillIn } from "../offline/supplies.js";

/** @param {string} name @param {Record<string, unknown>} slots */
export const words = (name, slots = {}) => fillIn(find(`template[data-words="${name}"]`).innerHTML, slots);
