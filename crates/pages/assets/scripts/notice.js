// The two banners: why something was refused, and that the server is out of reach.

/** Milliseconds for which a notice stays. */
const NOTICE_TIME = 8000;

/** @type {Set<string>} */
const unreachable = new Set();
let timer = 0;

/**
 * Sets an element's text. Writing the same text again would make a screen reader repeat it.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.textContent = text;
}

export function showNotice(/** @type {string} */ text) {
  write("notice", text);
  clearTimeout(timer);
  if (text) timer = setTimeout(showNotice, NOTICE_TIME, "");
}

/**
 * @param {"page" | "socket"} channel
 * @param {boolean} offline
 */
export function setOffline(channel, offline) {
  if (offline) unreachable.add(channel);
  else unreachable.delete(channel);
  write("connection", unreachable.size > 0 ? "Offline. Reconnecting…" : "");
}
