// The server renders every page, and each works without a script. This one makes the pages of
// games and puzzles change in place, as the game goes on. It draws and sends; it never judges.

import { announce, observe } from "./announce.js";
import { choose, decorate, drawMove, listenToBoard } from "./board.js";
import { listenToHistory, showCurrentMove } from "./history.js";
import { watch } from "./live.js";
import { listenToSharing } from "./share.js";
import { sound } from "./sound.js";
import { go, main, onDraw, refresh, send } from "./visit.js";

/** Milliseconds between looks at an analysis that is still running. */
const POLL_INTERVAL = 300;
const LOCAL_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

let seen = observe();
let poll = 0;

function settle() {
  decorate();
  showCurrentMove();
  for (const time of document.querySelectorAll("time")) {
    time.textContent = LOCAL_TIME.format(new Date(time.dateTime));
  }
  clearTimeout(poll);
  if ("pending" in main().dataset) poll = setTimeout(refresh, POLL_INTERVAL);
}

onDraw(() => {
  const before = seen;
  seen = observe();
  settle();
  announce(before, seen);
  sound(before, seen);
});

/** Whether a link leads to another view of this page, and not to another page. */
function staysHere(/** @type {string} */ address) {
  return new URL(address).pathname === location.pathname;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  if (button.matches(".cell") && choose(button)) return;
  const sending = send(form, button);
  if (sending && button.name === "cell") drawMove(button.value);
});

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("main a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const address = new URL(link.getAttribute("href") ?? "", location.href).href;
  if (event.defaultPrevented || !staysHere(address)) return;
  event.preventDefault();
  go(address);
});

listenToBoard();
listenToHistory();
listenToSharing();
settle();

const live = main().dataset.live;
if (live) watch(live);
