// Watches the game, if asked to: the chance of winning, and the warning that it is lost.

import { percentText, percentToWin } from "./chance.js";
import { byId } from "./dom.js";
import { showCall } from "./exchange.js";
import { sayLost } from "./lost.js";
import { isMessageInUse } from "./message.js";
import { aboutNextMove } from "./questions.js";
import { isAllUp } from "./rules.js";
import { t } from "./texts.js";

export function connectOutlook(page) {
  const { game, adviser } = page;
  const [fair, warn, lost] = ["fair", "warn", "lost"].map(byId);

  const mustWarn = () => warn.checked && !lost.textContent;

  function show(answer) {
    if (mustWarn() && answer.verdict === "unwinnable") {
      lost.textContent = t("This game is lost");
      if (!isMessageInUse()) sayLost(page, answer);
    }
    const percent = percentToWin(answer);
    byId("chance-text").textContent = percent === null ? "…" : percentText(percent);
    if (percent !== null) byId("chance-meter").value = percent / 100;
    showCall("outlook", answer);
  }

  function look(cause) {
    adviser.drop("outlook");
    byId("chance").hidden = !fair.checked;
    if (cause !== "move") lost.textContent = ""; // No move saves a lost game.
    show({});
    if (!game.deal || !(fair.checked || warn.checked)) return;
    if (isAllUp(game.state)) return show({ verdict: "winnable" });
    adviser.watch("verdict", { ...aboutNextMove(game), explain: mustWarn() }, "outlook", show);
  }

  game.onChange(look);
  for (const input of [fair, warn, byId("api-key")]) input.addEventListener("change", look);
}
