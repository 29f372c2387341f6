// The deal's name, the move count and the score.

import { byId } from "./dom.js";
import { count } from "./message.js";
import { scoreText } from "./score.js";

export function connectScoreboard({ game }) {
  game.onChange(() => {
    const { draw, redeals_left: redeals } = game.state.rules;
    const parts = [game.deal.name, `Draw ${draw}`];
    if (game.deal.scoring === "vegas") parts.push("Vegas");
    if (redeals !== null) parts.push(`${count(redeals, "redeal")} left`);
    byId("deal-name").textContent = parts.join(" · ");
    byId("move-count").textContent = game.moveCount;
    byId("score").textContent = scoreText(game);
  });
}
