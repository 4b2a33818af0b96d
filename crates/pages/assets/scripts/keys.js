// The board by keyboard: the arrows, a cell's number, or its name.

import { board, cells } from "./board.js";
import { within } from "./page.js";

/** Someone who plays with a mouse expects left and right to rewind, though a cell has the focus. */
let byMouse = false;
/** As much of a cell's name as has been typed, such as `h` or `h1`. */
let typed = "";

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

/**
 * The cell whose name is being typed. A letter alone keeps to the row of `from`.
 * @param {string} key
 * @param {HTMLButtonElement | undefined} from
 */
function named(key, from) {
  const find = (/** @type {string} */ name) => cells().find(({ value }) => value === name);
  const before = typed;
  typed = /^[a-z]$/i.test(key) ? key.toLowerCase() : "";
  if (typed) return find(typed + from?.value.slice(1));
  const cell = before && /^\d$/.test(key) ? find(before + key) : undefined;
  // Where cells have numbers, no row has two digits, and the next digit is a move.
  if (cell && !cell.dataset.number) typed = cell.value;
  return cell;
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    byMouse &&= event.key === "ArrowLeft" || event.key === "ArrowRight";
    if (byMouse || within(event, "input:not([type=checkbox]), select")) return;
    const focused = cells().find((cell) => cell === event.target);
    const stop = cells().find(({ tabIndex }) => tabIndex === 0);
    const spelt = named(event.key, stop);
    const numbered =
      !spelt && (focused || event.target === document.body)
        ? cells().find(({ dataset }) => dataset.number === event.key)
        : undefined;
    const target = spelt ?? numbered ?? (focused && neighbour(focused, event.key));
    if (!target) return;
    event.preventDefault();
    target.focus();
    numbered?.click();
  });

  document.addEventListener("pointerdown", (event) => {
    [byMouse, typed] = [event.pointerType === "mouse", ""];
  });
}
