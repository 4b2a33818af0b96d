// Asks the server for the page again, and shows its answer in place.

import { morph } from "./morph.js";
import { setOffline, showNotice } from "./notice.js";

/** Milliseconds before a request is given up, and before a failed one is tried again. */
const PATIENCE = 10_000;
const RETRY_AFTER = 1500;
/** Lets the server stop an analysis as soon as this tab asks for another. */
const TAB = String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** The view that the person wants. It runs ahead of the one shown while they rewind. */
let wanted = main().dataset.address ?? location.href;
/** Counts what the person has asked for, so that an answer to an older wish is dropped. */
let wish = 0;
let [loading, sending, outdated] = [false, false, false];
let drawn = () => {};

history.replaceState(null, "", wanted);

export function main() {
  return /** @type {HTMLElement} */ (document.querySelector("main"));
}

/** Sets what to do after each change of the page. */
export function onDraw(/** @type {() => void} */ listener) {
  drawn = listener;
}

export function wantedAddress() {
  return new URL(wanted, location.href);
}

/** Shows another view of this page. */
export function go(/** @type {string} */ address) {
  wanted = address;
  wish += 1;
  showNotice("");
  refresh();
}

/** Brings the page up to date. Calls made while one is under way share a single request. */
export async function refresh() {
  outdated = true;
  if (loading || sending) return;
  [loading, outdated] = [true, false];
  const asked = wish;
  try {
    const answer = await load(wanted);
    if (answer.status === 429 || answer.status >= 500) throw new Error("try again later");
    if (asked === wish) draw(answer.page);
    setOffline("page", false);
  } catch {
    setOffline("page", true);
    await new Promise((resume) => setTimeout(resume, RETRY_AFTER));
    outdated = true;
  }
  loading = false;
  if (outdated) refresh();
}

/**
 * Sends a form, unless another is still on its way. Returns whether it did.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
export function send(form, button) {
  if (sending) return false;
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form, button)) body.append(name, String(value));
  const question = form.closest(":popover-open");
  if (question instanceof HTMLElement) question.hidePopover();
  post(form.action, body);
  return true;
}

/**
 * @param {string} address
 * @param {URLSearchParams} body
 */
async function post(address, body) {
  sending = true;
  wish += 1;
  main().ariaBusy = "true";
  try {
    const { page, url, redirected } = await load(address, { method: "POST", body });
    if (redirected && new URL(url).pathname !== location.pathname) location.assign(url);
    else if (page.querySelector("main[data-address]")) draw(page);
    else outdated = true;
    showNotice(page.querySelector("#notice:not(:empty), .message p")?.textContent ?? "");
  } catch {
    showNotice("The server did not answer. Check the board, then try again.");
    outdated = true;
  }
  sending = false;
  main().ariaBusy = null;
  if (outdated) refresh();
}

/**
 * @param {string} address
 * @param {RequestInit} [request]
 */
async function load(address, request) {
  const headers = { "Noughts-Tab": TAB };
  const signal = AbortSignal.timeout(PATIENCE);
  const response = await fetch(address, { ...request, headers, signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { page, url: response.url, status: response.status, redirected: response.redirected };
}

function draw(/** @type {Document} */ page) {
  const [shown, fresh] = [document.getElementById("page"), page.getElementById("page")];
  if (!shown || !fresh) throw new Error("not one of our pages");
  morph(shown, fresh);
  document.title = page.title;
  document.documentElement.dataset.theme = page.documentElement.dataset.theme;
  wanted = main().dataset.address ?? wanted;
  if (wantedAddress().href !== location.href) history.replaceState(null, "", wanted);
  drawn();
}
