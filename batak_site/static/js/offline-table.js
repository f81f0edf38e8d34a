// A table whose match runs in this browser.

import { receive, startPage } from "./offline/page.js";
import { startBoard } from "./table/board.js";

startBoard(receive);
startPage();
