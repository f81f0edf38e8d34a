// The table's menu always opens at its first level.

import { find } from "../find.js";

const menu = find("dialog#menu");

menu.addEventListener("close", () => {
  for (const level of menu.querySelectorAll("details")) level.open = false;
});
