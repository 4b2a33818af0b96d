// Keeps the board on the home page the one that the form beside it describes.

import { decorate } from "./board.js";
import { morph } from "./morph.js";
import { all, fields } from "./page.js";
import { load, randomNumber } from "./request.js";

export function listenToSetup(/** @type {HTMLFormElement} */ form) {
  let latest = "";

  async function preview() {
    const address = `/?${fields(form)}`;
    const [shown] = all("#welcome");
    if (!shown || address === latest) return;
    latest = address;
    shown.ariaBusy = "true";
    const answer = await load(address).catch(() => {});
    if (address !== latest) return;
    const fresh = answer?.page.getElementById("welcome");
    // A board that is out of date stays closed until the next change.
    if (fresh) morph(shown, fresh);
    decorate();
  }

  form.addEventListener("change", ({ target }) => {
    if (target instanceof Element && !target.matches("[dir=auto]")) preview();
  });
  addEventListener("online", () => {
    latest = "";
    preview();
  });
  // Someone who comes back to this page wants another game, and is not pressing twice.
  addEventListener("pageshow", () => {
    form.querySelector("[name=key]")?.setAttribute("value", randomNumber());
    // The browser may have put back what was chosen then.
    if (form.querySelector(":checked:not([checked], [selected])")) preview();
  });
}
