// Keeps a change of the page from taking away a person's place: their finger, focus and scrolling.

import { all } from "./page.js";

/** Milliseconds for which a control that has moved ignores presses, as new ones do in the styles. */
const SETTLING = 400;
/** Where a lost focus goes: to the first of these that the page has. */
const LANDINGS = [
  "[autofocus]",
  "#retry button",
  "#next-step",
  "#rematch button",
  ".cell[tabindex='0']",
  "h1",
];

/** Makes something that has moved ignore the press that was on its way. */
export function guard(/** @type {Element} */ moved) {
  moved.animate({ pointerEvents: ["none", "none"] }, SETTLING);
}

/** What tells a person that a control is the one that they were about to press. */
function looks(/** @type {HTMLElement} */ control) {
  const { left, top } = control.getBoundingClientRect();
  return [Math.round(left), Math.round(top), control.textContent].join();
}

/**
 * Runs `change`. If the person asked for it, `sought` is the id of what they want to see, or "".
 * @param {string | undefined} sought
 * @param {() => void} change
 */
export function keepingAttention(sought, change) {
  const controls = new Map(all("main .button").map((control) => [control, looks(control)]));
  const cards = all(".asking");
  const focused = document.activeElement;
  // A page that grew shorter would scroll back, and take the board with it.
  document.body.style.minHeight = scrollY > 0 ? `${scrollY + innerHeight}px` : "";

  change();

  const target = document.getElementById(sought ?? "");
  if (sought !== undefined) {
    (target ?? all(".asking").find((it) => !cards.includes(it)))?.scrollIntoView({
      block: "nearest",
    });
  }
  if (target?.matches(".button")) target.focus({ preventScroll: true });
  else if (focused !== document.body && (!focused?.isConnected || focused.matches(":disabled"))) {
    // What is pressed next must be the person's own choice, and not the opponent's.
    const landings = sought === undefined ? LANDINGS.slice(-2) : LANDINGS;
    landings.flatMap(all)[0]?.focus({ preventScroll: true });
  }
  for (const [control, before] of controls) {
    if (looks(control) !== before) guard(control);
  }
}
