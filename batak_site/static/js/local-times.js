// The server writes times in UTC. This rewrites them in the reader's own zone.

const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit",
  hourCycle: "h23", numberingSystem: "latn", calendar: "gregory",
});

function rewrite() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

rewrite();
document.addEventListener("htmx:ws:after:message:incoming", rewrite);
