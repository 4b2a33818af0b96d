// The button that copies a game's link.

import { showNotice } from "./notice.js";

export function listenToSharing() {
  document.addEventListener("click", async ({ target }) => {
    const field = document.getElementById("link");
    if (!(target instanceof Element && field instanceof HTMLInputElement)) return;
    if (!target.closest("#copy")) return;
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      showNotice("Link copied.");
    } catch {
      // The clipboard is closed to pages on plain HTTP, as they are on a home network.
      showNotice(document.execCommand("copy") ? "Link copied." : "Copy the selected link.");
    }
  });
}
