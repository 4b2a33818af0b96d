// Ticks each clock that runs. Only the server says when a flag has fallen.

import { say } from "./announce.js";
import { all } from "./page.js";

/** In milliseconds: how often the face is drawn, and when time counts as short. */
const TICK = 100;
const SHORT = 10_000;

let timer = 0;
let wasShort = false;

/** `1:02:03`, `4:59` or `0:09.4`, rounded up as the server does. */
function face(/** @type {number} */ left) {
  const tenths = Math.ceil(left / 100);
  if (tenths < SHORT / 100) return `0:0${(tenths / 10).toFixed(1)}`;
  const seconds = Math.ceil(tenths / 10);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .slice(seconds < 3600 ? 1 : 0)
    .map((part, index) => String(part).padStart(index > 0 ? 2 : 1, "0"))
    .join(":");
}

/** Starts from the times that the page has just been given. */
export function runClock() {
  clearInterval(timer);
  const [clocks, start] = [all(".clock[data-left]"), Date.now()];
  if (clocks.length === 0) return;
  const tick = () => {
    for (const clock of clocks) {
      const left = Math.max(0, Number(clock.dataset.left) + start - Date.now());
      clock.textContent = face(left);
      clock.classList.toggle("short", left < SHORT);
    }
    const warning = all(".clock.short[data-warning]")[0]?.dataset.warning;
    if (warning && !wasShort) say([warning]);
    if (clocks.some((clock) => clock.dataset.warning)) wasShort = Boolean(warning);
  };
  tick();
  timer = setInterval(tick, TICK);
}
