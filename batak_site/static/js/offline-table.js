// A table whose match runs in this browser.

import { receive, startPage } from "./offline/page.js";
import { startBoard } from "./table/board.js";
import { explain } from "./table/notices.js";

startBoard(receive);
if (startPage()) explain("PLAYING_OFFLINE");
