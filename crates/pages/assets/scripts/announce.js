// Tells a screen reader what has changed.

import { write } from "./notice.js";

/** @typedef {ReturnType<typeof observe>} View */

/** The most moves to read out after a jump: a move and its reply. */
const MOST_MOVES = 2;

/** What the page says now. */
export function observe() {
  const text = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.textContent).join(" ");
  const { ply, pending, ending } = document.querySelector("main")?.dataset ?? {};
  return {
    ply: Number(ply ?? 0),
    moves: [...document.querySelectorAll("[data-said]")].map((it) => it.getAttribute("data-said")),
    status: text("#status, .message h1"),
    question: text(".asking p"),
    advice: pending === undefined ? text(".advice") : "",
    story: text("#story p"),
    ending,
  };
}

/**
 * @param {View} before
 * @param {View} now
 */
export function announce(before, now) {
  const moved = now.ply !== before.ply;
  const first = now.ply > before.ply ? Math.max(before.ply, now.ply - MOST_MOVES) : now.ply;
  const news = [
    ...now.moves.slice(first, now.ply),
    (moved || now.status !== before.status) && now.status,
    now.question !== before.question && now.question,
    now.advice !== before.advice && now.advice,
    now.story !== before.story && now.story,
  ];
  const sentences = news.filter(Boolean).map((text) => String(text).replace(/[^.?!…]$/, "$&."));
  if (sentences.length > 0) write("announcer", sentences.join(" "));
}
