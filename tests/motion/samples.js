// Prints the sample rate and one rendering of each of the table's sounds.

import { RATE, SOUNDS, render } from "../../batak_site/static/js/sound/recipes.js";

const tracks = Object.fromEntries(SOUNDS.map((sound) => [sound, Array.from(render(sound))]));
process.stdout.write(JSON.stringify({ rate: RATE, tracks }));
