// A room's page: sharing its link and its standings, and typing.

import "./local-times.js";
import "./picture/button.js";
import { offerSharing } from "./sharing.js";

offerSharing();
if (document.querySelector("#chat-form")) import("./chat.js").then(({ startChat }) => startChat());
