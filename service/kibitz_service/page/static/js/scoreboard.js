// The deal's name and rules, the move count and the score.

import { houseRulesText } from "./choices.js";
import { byId } from "./dom.js";
import { PRESETS, hasHouseRules, presetOf } from "./presets.js";
import { scoreText } from "./score.js";
import { paragraph, t, tn } from "./texts.js";

/** A deal's name and its main rules. The name is saved in English, with a daily deal's date. */
export function dealText({ name, rules, scoring }) {
  const [kind, date] = String(name).split(/ of (?=\d)/);
  const parts = [
    date ? t("{deal} of {date}", { deal: t(kind), date }) : t(kind),
    t("Draw {cards}", { cards: rules.draw }),
  ];
  if (hasHouseRules(rules)) parts.push(PRESETS[presetOf(rules)]?.name ?? t("House rules"));
  if (scoring === "vegas") parts.push("Vegas");
  return parts.join(" · ");
}

export function connectScoreboard({ game }) {
  game.onChange(() => {
    const redeals = game.state.rules.redeals_left;
    const parts = [dealText(game.deal)];
    if (redeals !== null) parts.push(tn("{count} redeal left", "{count} redeals left", redeals));
    byId("deal-name").textContent = parts.join(" · ");
    const houseRules = houseRulesText(game.deal.rules);
    byId("rules-in-force").hidden = !houseRules.length;
    byId("rules-in-force").textContent = paragraph(t("This game has house rules."), ...houseRules);
    byId("move-count").textContent = game.moveCount;
    byId("score").textContent = scoreText(game);
  });
}
