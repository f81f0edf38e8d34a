// A page whose fragments the server keeps up to date: the lobby, a room, or a place in the queue.

import { find } from "./find.js";
import { openSocket } from "./socket.js";

const socket = find("#socket");

socket.addEventListener("htmx:ws:after:message:incoming", () => {
  const link = document.querySelector("a[data-go]");
  if (link) location.replace(link.href);
});
export const send = openSocket(socket, (connected) => document.body.toggleAttribute("data-disconnected", !connected));
