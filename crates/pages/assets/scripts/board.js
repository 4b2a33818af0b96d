// Choosing a cell, zooming, and drawing ahead of the server's answer.

import { guard } from "./attention.js";
import { all, main, within, write } from "./page.js";

/** On a touch screen, cells narrower than this many pixels are easy to miss. */
const FINGER = 40;

/** The cell that waits for "End turn", and the board on which it was chosen. */
let chosen = { cell: "", position: "" };
/** The one cell that the Tab key stops at. */
let stop = "";
/** The move or hint that a zoomed board last showed. @type {Element | undefined} */
let followed;

/** @returns {HTMLButtonElement[]} */
export function cells() {
  return [...document.querySelectorAll(/** @type {"button"} */ (".cell"))];
}

export function board() {
  return document.getElementById("board");
}

function isOpen(/** @type {HTMLButtonElement} */ cell) {
  return !cell.ariaDisabled;
}

/** Whether a finger could miss. Zooming does not count, so that it adds and removes no button. */
function isFiddly() {
  const { clientWidth = 0, dataset } = board() ?? {};
  return matchMedia("(pointer: coarse)").matches && clientWidth / Number(dataset?.columns) < FINGER;
}

function mustConfirm() {
  // A study has undo instead.
  if (main().id === "study") return false;
  return board()?.dataset.confirm === "on" || isFiddly();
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

/** Shows the person's move at once, as unsent. The server's page replaces it, whatever that says. */
export function drawMove(/** @type {string} */ name) {
  const cell = cells().find(({ value }) => value === name);
  if (!cell) return;
  const confirmed = document.activeElement?.closest("#end-turn");
  chosen = { cell: "", position: "" };
  for (const other of cells()) {
    other.ariaDisabled = "true";
    other.ariaPressed = null;
  }
  drawMark(cell, board()?.dataset.turn, "unsent");
  all("#end-turn button")[0]?.toggleAttribute("disabled", true);
  if (confirmed) cell.focus({ preventScroll: true });
}

/** Returns whether a press of `cell` is dealt with here, so that there is nothing to send. */
export function choose(/** @type {HTMLButtonElement} */ cell) {
  if (!isOpen(cell)) return true;
  // A forbidden cell is sent at once, to be refused with the reason.
  if (!mustConfirm() || cell.matches(".forbidden")) return false;
  chosen = { cell: cell.value, position: board()?.dataset.position ?? "" };
  stop = cell.value;
  decorate();
  return true;
}

/** Adds what only the browser knows to a board from the server. */
export function decorate() {
  const confirming = mustConfirm();
  const { position, turn } = board()?.dataset ?? {};
  const grid = cells();
  const kept = confirming && position === chosen.position;
  const pick = grid.find((cell) => kept && cell.value === chosen.cell && isOpen(cell));
  const entry = grid.find(({ value }) => value === stop) ?? grid[grid.length >> 1];
  for (const cell of grid) {
    cell.tabIndex = cell === entry ? 0 : -1;
    cell.ariaPressed = cell === pick ? "true" : null;
    cell.querySelector(".ghost")?.remove();
  }
  if (pick) drawMark(pick, turn, "ghost");

  document.getElementById("confirm")?.setAttribute("aria-checked", String(confirming));
  document.getElementById("confirm")?.toggleAttribute("disabled", isFiddly());
  document.getElementById("end-turn")?.toggleAttribute("hidden", !confirming);
  const button = document.querySelector(/** @type {"button"} */ ("#end-turn button"));
  if (button) Object.assign(button, { value: pick?.value ?? "", disabled: !pick });
  write("chosen", pick && !pick.dataset.number ? pick.value : "");
}

/** Brings what matters most to the middle of a board that is zoomed. */
function centre() {
  const [frame] = all("#frame");
  const [cell] = ["[aria-pressed]", ".advised", ".last", ".cell[tabindex='0']"].flatMap(all);
  if (!frame || !cell) return;
  const [outer, inner] = [frame.getBoundingClientRect(), cell.getBoundingClientRect()];
  frame.scrollLeft += inner.x - outer.x - (outer.width - inner.width) / 2;
  frame.scrollTop += inner.y - outer.y - (outer.height - inner.height) / 2;
}

/** Pans a zoomed board to a new move or hint, if that is out of sight. */
export function followPlay() {
  const [frame, [cell]] = [all("#frame")[0], [".advised", ".last"].flatMap(all)];
  if (!frame || !cell || cell === followed) return;
  followed = cell;
  const [outer, { x, y }] = [frame.getBoundingClientRect(), cell.getBoundingClientRect()];
  const [right, bottom] = [outer.right - cell.offsetWidth, outer.bottom - cell.offsetHeight];
  if (x >= outer.x && x <= right && y >= outer.y && y <= bottom) return;
  centre();
  guard(frame);
}

/** The cell at which an event happened. */
function cellOf(/** @type {Event} */ event) {
  return cells().find((cell) => cell === event.target);
}

export function listenToBoard() {
  document.addEventListener("focusin", (event) => {
    const focused = cellOf(event);
    if (!focused) return;
    stop = focused.value;
    for (const cell of cells()) cell.tabIndex = cell === focused ? 0 : -1;
  });

  document.addEventListener("change", (event) => within(event, "#zoom") && centre());
  addEventListener("resize", decorate);

  document.addEventListener("pointerover", (event) => {
    main().querySelector(".cell:not([aria-pressed]) .ghost")?.remove();
    const cell = cellOf(event);
    const bare = cell && isOpen(cell) && !cell.matches(".forbidden, :has(.mark), :has(+ .note)");
    if (bare && event.pointerType === "mouse") drawMark(cell, board()?.dataset.turn, "ghost");
  });
}
