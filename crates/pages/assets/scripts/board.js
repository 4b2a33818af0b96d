// Choosing a cell, moving about the board by keyboard, and drawing ahead of the server's answer.

import { write } from "./notice.js";
import { main } from "./visit.js";

/** On a touch screen, cells narrower than this many pixels are easy to miss. */
const FINGER = 40;

/** The cell that waits for "End turn", and the board on which it was chosen. */
let chosen = { cell: "", position: "" };
/** The one cell that the Tab key stops at. */
let stop = "";
/** Someone who plays with a mouse expects left and right to rewind, though a cell has the focus. */
let byMouse = false;

/** @returns {HTMLButtonElement[]} */
export function cells() {
  return [...document.querySelectorAll(/** @type {"button"} */ (".cell"))];
}

function board() {
  return document.getElementById("board");
}

function isOpen(/** @type {HTMLButtonElement} */ cell) {
  return !cell.ariaDisabled;
}

function mustConfirm() {
  const { confirm } = board()?.dataset ?? {};
  if (confirm !== "touch") return confirm === "on";
  return matchMedia("(pointer: coarse)").matches && (cells()[0]?.offsetWidth ?? 0) < FINGER;
}

/**
 * Puts a mark in a cell, or empties it.
 * @param {Element} cell
 * @param {string} [mark] `x` or `o`
 * @param {string} [kind] a further class
 */
export function drawMark(cell, mark, kind = "") {
  cell.querySelector(".mark")?.remove();
  const drawing = `<svg class="mark ${mark} ${kind}" aria-hidden="true"><use href="#${mark}"/></svg>`;
  if (mark) cell.insertAdjacentHTML("afterbegin", drawing);
}

/** Shows the person's move at once. The server's page replaces it, whatever that says. */
export function drawMove(/** @type {string} */ name) {
  const cell = cells().find(({ value }) => value === name);
  if (!cell) return;
  const confirmed = document.activeElement?.closest("#end-turn");
  chosen = { cell: "", position: "" };
  for (const other of cells()) {
    other.classList.toggle("last", other === cell);
    other.ariaDisabled = "true";
    other.ariaPressed = null;
  }
  drawMark(cell, board()?.dataset.turn);
  if (confirmed) cell.focus({ preventScroll: true });
}

/** Returns whether a press of `cell` is dealt with here, so that there is nothing to send. */
export function choose(/** @type {HTMLButtonElement} */ cell) {
  if (!isOpen(cell)) return true;
  if (!mustConfirm()) return false;
  chosen = { cell: cell.value, position: board()?.dataset.position ?? "" };
  stop = cell.value;
  decorate();
  return true;
}

/** Adds what only the browser knows to a board from the server. */
export function decorate() {
  const confirming = mustConfirm();
  const { position, turn } = board()?.dataset ?? {};
  const all = cells();
  const kept = confirming && position === chosen.position;
  const pick = all.find((cell) => kept && cell.value === chosen.cell && isOpen(cell));
  const entry = all.find(({ value }) => value === stop) ?? all[all.length >> 1];
  for (const cell of all) {
    cell.tabIndex = cell === entry ? 0 : -1;
    cell.ariaPressed = cell === pick ? "true" : null;
    cell.querySelector(".ghost")?.remove();
  }
  if (pick) drawMark(pick, turn, "ghost");

  document.getElementById("confirm")?.setAttribute("aria-checked", String(confirming));
  document.getElementById("confirm")?.setAttribute("value", confirming ? "off" : "on");
  document.getElementById("end-turn")?.toggleAttribute("hidden", !confirming);
  const button = document.querySelector(/** @type {"button"} */ ("#end-turn button"));
  if (button) Object.assign(button, { value: pick?.value ?? "", disabled: !pick });
  write("chosen", pick && !pick.dataset.number ? pick.value : "");
}

/**
 * The cell that a key leads to from `cell`.
 * @param {HTMLButtonElement} cell
 * @param {string} key
 */
function neighbour(cell, key) {
  const all = cells();
  const width = Number(board()?.dataset.columns);
  const at = all.indexOf(cell);
  const column = at % width;
  /** @type {Record<string, number>} */
  const steps = {
    ArrowLeft: column > 0 ? -1 : 0,
    ArrowRight: column < width - 1 ? 1 : 0,
    ArrowUp: -width,
    ArrowDown: width,
    Home: -column,
    End: width - 1 - column,
    PageUp: column - at,
    PageDown: all.length - width + column - at,
  };
  const step = steps[key];
  return step === undefined ? undefined : (all[at + step] ?? cell);
}

/** The cell at which an event happened. */
function cellOf(/** @type {Event} */ event) {
  return event.target instanceof Element
    ? event.target.closest(/** @type {"button"} */ (".cell"))
    : null;
}

export function listenToBoard() {
  document.addEventListener("focusin", (event) => {
    const focused = cellOf(event);
    if (!focused) return;
    stop = focused.value;
    for (const cell of cells()) cell.tabIndex = cell === focused ? 0 : -1;
  });

  document.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    byMouse &&= event.key === "ArrowLeft" || event.key === "ArrowRight";
    if (!cell || byMouse || event.ctrlKey || event.metaKey || event.altKey) return;
    const numbered = cells().find(({ dataset }) => dataset.number === event.key);
    const target = numbered ?? neighbour(cell, event.key);
    if (!target) return;
    event.preventDefault();
    target.focus();
    numbered?.click();
  });

  document.addEventListener("pointerdown", (event) => {
    byMouse = event.pointerType === "mouse";
  });

  document.addEventListener("pointerover", (event) => {
    main().querySelector(".cell:not([aria-pressed]) .ghost")?.remove();
    const cell = cellOf(event);
    const bare = cell && isOpen(cell) && !cell.matches(":has(.mark), :has(+ .note)");
    if (bare && event.pointerType === "mouse") drawMark(cell, board()?.dataset.turn, "ghost");
  });
}
