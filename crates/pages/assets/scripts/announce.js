// Tells a screen reader what has changed. The words are the page's own.

import { all, main } from "./page.js";

/** @typedef {ReturnType<typeof observe>} View */

/** The most moves to read out after a jump: a move and its reply. */
const MOST_MOVES = 2;

/**
 * What the page says now. Each element with `data-say` is said when it is new, or when its words or
 * that attribute have changed, so the same words can be news twice.
 */
export function observe() {
  const { ply, ending } = main().dataset;
  const moves = all(".moves [data-said]").slice(0, Number(ply));
  return {
    ply: Number(ply ?? 0),
    moves: moves.map(({ dataset }) => dataset.said ?? ""),
    sayings: all("[data-say]").map(({ dataset, textContent }) => ({
      occasion: dataset.say,
      words: textContent.trim(),
    })),
    ending,
  };
}

/**
 * @param {View} before
 * @param {View} now
 */
export function announce(before, now) {
  const moves = now.moves.filter((move, index) => move !== before.moves[index]);
  const sayings = now.sayings.filter(
    (it) => !before.sayings.some((old) => old.occasion === it.occasion && old.words === it.words),
  );
  say([...moves.slice(-MOST_MOVES), ...sayings.map(({ words }) => words)]);
}

/** A new element is read out even if the last one had the same words. */
export function say(/** @type {string[]} */ texts) {
  const line = document.createElement("p");
  line.append(texts.flatMap((text) => text.replace(/[^.?!…]$/, "$&.") || []).join(" "));
  if (line.textContent) document.getElementById("announcer")?.replaceChildren(line);
}
