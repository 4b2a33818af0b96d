// The two banners: why something was refused, and that the server is out of reach.

import { write } from "./page.js";

/** Milliseconds for which a notice stays. */
const NOTICE_TIME = 8000;

/** @type {Set<string>} */
const unreachable = new Set();
let timer = 0;

export function showNotice(/** @type {string} */ text) {
  write("notice", text);
  clearTimeout(timer);
  if (text) timer = setTimeout(showNotice, NOTICE_TIME, "");
}

/**
 * @param {"page" | "socket" | "move" | "seek" | "text"} channel
 * @param {boolean} offline
 */
export function setOffline(channel, offline) {
  if (offline) unreachable.add(channel);
  else unreachable.delete(channel);
  const waiting = ["move", "text"].find((what) => unreachable.has(what));
  const unsaved = waiting ? `Your ${waiting} is not saved yet. ` : "";
  write("connection", unreachable.size > 0 ? `Offline. ${unsaved}Reconnecting…` : "");
}
