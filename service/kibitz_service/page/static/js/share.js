// The button that shares a link to the position.

import { byId, copyText } from "./dom.js";
import { isFair } from "./fair.js";
import { linkTo } from "./links.js";
import { t } from "./texts.js";

export function connectShare({ game }) {
  const [link, status, reveal] = ["link", "link-status", "show-link"].map(byId);

  function hide() {
    link.hidden = reveal.hidden = true;
    status.textContent = "";
  }

  function show() {
    link.hidden = false;
    link.select();
    reveal.hidden = true;
  }

  game.onChange(hide);
  byId("fair").addEventListener("change", hide);
  reveal.addEventListener("click", show);
  byId("share").addEventListener("click", async () => {
    if (!game.deal) return;
    link.value = linkTo(game);
    if (isFair()) reveal.hidden = !link.hidden;
    else show();
    const copied = await copyText(link.value);
    status.textContent = copied ? t("The link is copied.") : t("The link is ready to copy.");
  });
}
