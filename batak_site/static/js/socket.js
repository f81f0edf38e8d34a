// Keeps a page's htmx socket alive, and says when it is not.

// The server is never quiet for longer than 3.25 s (tables/consumers/sockets.py).
const SILENCE_MS = 4500;
// The visitor has signed in or out, or has been banned.
const IDENTITY_CHANGED = 4001;
// Newer sockets of the same player or address have taken this one's place.
const DISPLACED = 4002;
const TOO_FAST = 4003;
// After this many attempts, htmx waits its longest.
const MANY_ATTEMPTS = 4;
// The tab in which they did so must get its new cookie first.
const COOKIE_WAIT_MS = 1000;

function startAfresh() {
  // Reloading a waiting room would take another seat in it.
  if (document.querySelector("#table[data-phase=waiting]")) location.replace("/");
  else location.reload();
}

/** Reconnecting unasked would only displace another page, and so on for ever. */
function offerToContinue() {
  const panel = document.getElementById("displaced");
  const button = panel.querySelector("button");
  document.body.toggleAttribute("data-displaced", true);
  panel.hidden = false;
  button.addEventListener("click", () => location.reload());
  button.focus();
}

/**
 * @param {HTMLElement} element has hx-ws:connect and hx-trigger="connect"
 * @param {(connected: boolean) => void} onChange
 * @returns {(message: object) => boolean} sends a message, or says that it could not
 */
export function openSocket(element, onChange) {
  let connection = null;
  let watchdog = 0;

  // A dead socket may never report its close, so tell htmx that it has.
  const giveUp = () => {
    const socket = connection?.socket;
    socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  };
  const expectNews = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, SILENCE_MS);
  };

  htmx.config.ws = {
    reconnectCodes: [1000, 1001, 1002, 1005, 1006, 1009, 1011, 1012, 1013, 1014, 4000, TOO_FAST],
    reconnectDelay: 300,
    reconnectMaxDelay: 2500,
    pauseOnBackground: false,
    maxOutgoingMessagesQueueSize: 0,
  };
  element.addEventListener("htmx:ws:before:connection", (event) => {
    connection = event.detail.connection;
    // An attempt can hang too; it gets the longest delay and the usual silence.
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, 2 * SILENCE_MS);
  });
  element.addEventListener("htmx:ws:after:connection", () => {
    expectNews();
    connection.socket.addEventListener("message", expectNews);
    onChange(true);
  });
  element.addEventListener("htmx:ws:close", (event) => {
    // Stop listening first, or the real close would start a second reconnection.
    connection.abortController.abort();
    connection.socket.close();
    clearTimeout(connection.timer);
    clearTimeout(watchdog);
    onChange(false);
    if (event.detail.code === IDENTITY_CHANGED) setTimeout(startAfresh, COOKIE_WAIT_MS);
    if (event.detail.code === DISPLACED) offerToContinue();
    if (event.detail.code === TOO_FAST) connection.attempt = MANY_ATTEMPTS;
  });
  window.addEventListener("offline", giveUp);

  htmx.process(element);
  element.dispatchEvent(new Event("connect"));

  return (message) => {
    if (connection?.socket?.readyState !== WebSocket.OPEN) return false;
    connection.socket.send(JSON.stringify(message));
    return true;
  };
}
