// Keeps the screen on in the queue, where a phone that sleeps loses its place. The page is left
// when the search ends, and that drops the lock.

function take() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", take);
take();
