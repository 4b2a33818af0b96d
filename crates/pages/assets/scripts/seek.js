// Waits for an opponent, for as long as the page says to. A person waits only while a request is
// open, so a tab that has been closed is never paired.

import { setOffline } from "./notice.js";
import { main } from "./page.js";
import { load, pause } from "./request.js";
import { leave } from "./visit.js";

let sought = "";
let waiting = new AbortController();

export async function keepSeeking() {
  const address = main().dataset.seek ?? "";
  if (address === sought) return;
  waiting.abort();
  [sought, waiting] = [address, new AbortController()];
  const { signal } = waiting;
  while (address && !signal.aborted) {
    const answer = await load(address, undefined, signal).catch(() => {});
    if (answer?.elsewhere) return leave(answer.elsewhere);
    setOffline("seek", !answer && !signal.aborted);
    if (answer?.status !== 200) await pause();
  }
  setOffline("seek", false);
}

// A page that is kept for the Back button must not go on waiting unseen.
addEventListener("pagehide", () => {
  waiting.abort();
  sought = "";
});
addEventListener("pageshow", keepSeeking);
