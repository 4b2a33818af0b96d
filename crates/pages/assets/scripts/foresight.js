// Shows on the board the engine's line that is pointed at, has the focus, or is pinned.

import { board, cells, drawMark } from "./board.js";
import { all, within } from "./page.js";

/** The places of those lines in the list, or -1. */
let [pointed, pinned] = [-1, -1];
/** The position whose line is pinned. @type {string | undefined} */
let pinnedOn;

function lines() {
  return all("#engine-lines [data-cells]");
}

export function showLine() {
  if (pinnedOn !== board()?.dataset.position) pinned = -1;
  for (const drawn of all(".foreseen")) drawn.remove();
  const line = lines()[pointed] ?? lines()[pinned];
  for (const [place, other] of lines().entries()) {
    other.classList.toggle("shown", other === line);
    other.querySelector(".show")?.setAttribute("aria-pressed", String(place === pinned));
  }
  const { cells: names = "", marks = "" } = line?.dataset ?? {};
  const grid = new Map(cells().map((cell) => [cell.value, cell]));
  for (const [index, name] of names.split(" ").entries()) {
    const cell = grid.get(name);
    if (!cell || cell.querySelector(".mark:not(.ghost)")) continue;
    drawMark(cell, marks[index], "foreseen");
    const order = `<span class="order foreseen" aria-hidden="true">${index + 1}</span>`;
    cell.insertAdjacentHTML("afterend", order);
  }
}

function placeOf(/** @type {Element | null | undefined} */ part) {
  return lines().findIndex((line) => line.contains(part ?? null));
}

function point(/** @type {Element | null | undefined} */ part) {
  if (placeOf(part) === pointed) return;
  pointed = placeOf(part);
  showLine();
}

export function listenToLines() {
  document.addEventListener("pointerover", (event) => {
    point(event.pointerType === "mouse" ? within(event, "#engine-lines li") : null);
  });
  document.addEventListener("focusin", (event) => point(within(event, ".line:focus-visible")));
  document.addEventListener("click", (event) => {
    const place = placeOf(within(event, "#engine-lines [type=button]"));
    if (place < 0) return;
    [pinned, pinnedOn] = [place === pinned ? -1 : place, board()?.dataset.position];
    showLine();
  });
}
