// Telling the server whether this page is in sight, because a match alone with bots waits while it is not.

import { onEveryFrame, stage, table } from "./elements.js";
import { onFrame, onRefusal, onReturn } from "./line.js";

// The server's, before a deadline may cost the player anything (tables/runtime/sight.py).
const QUESTION = '{"ask":"sight"}';

/** @param {Send} send */
export function reportSight(send) {
  let told = true;
  const tell = () => {
    const visible = !document.hidden;
    if (table.dataset.seat !== undefined && send({ type: "sight", visible })) told = visible;
  };
  const tellNews = () => told === document.hidden && tell();

  // In the address, so that the first frame already has the match running, or leaves it waiting.
  document.addEventListener("htmx:ws:before:connection", ({ detail: { connection } }) => {
    told = !document.hidden;
    connection.url += `&visible=${told}`;
  });
  document.addEventListener("visibilitychange", tellNews);
  onReturn(tellNews);
  onFrame((frame) => frame === QUESTION && tell());

  onRefusal((reason) => reason === "NO_ROOM" && stage.toggleAttribute("data-no-room", true));
  onEveryFrame(() => "suspended" in table.dataset || stage.removeAttribute("data-no-room"));
}
