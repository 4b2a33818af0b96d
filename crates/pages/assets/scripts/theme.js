// Changes the theme in place, so that nothing typed is lost.

import { all } from "./page.js";

export function setTheme(/** @type {string} */ theme) {
  document.documentElement.dataset.theme = theme;
  all(`[name=theme]:not([value=${theme}])`)[0]?.focus();
  const body = new URLSearchParams({ theme });
  // Offline, the theme lasts for this page alone.
  fetch("/preferences", { method: "POST", body, redirect: "manual", keepalive: true }).catch(
    () => {},
  );
}
