// A room's page: sharing its link and its standings, and typing.

import "./local-times.js";
import "./picture/button.js";
import { send } from "./live-page.js";
import { offerSharing } from "./sharing.js";

// No seat is kept for a tab that nobody is looking at.
const tellSight = () => send({ type: "sight", visible: !document.hidden });
document.addEventListener("visibilitychange", tellSight);
document.addEventListener("htmx:ws:after:connection", tellSight);

offerSharing();
if (document.querySelector("#chat-form")) import("./chat.js").then(({ startChat }) => startChat());
