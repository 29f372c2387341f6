// Notices, unasked, that no move helps any more, so that the player does not draw for ever.

import { sayLost } from "./lost.js";
import { isMessageInUse } from "./message.js";
import { aboutNextMove } from "./questions.js";
import { isAllUp } from "./rules.js";

export function connectStuck({ game, table, adviser }) {
  const quietly = { topic: "stuck", onTrouble() {} };

  /** The stock has run out, for good or with no card played since the last redeal. */
  function looksStuck() {
    const { piles, rules } = game.state;
    if (piles.stock.length) return false;
    const isSpent = rules.redeals_left === 0 || !piles.waste.length;
    return isSpent || game.history.findLast((notation) => notation !== "D") === "R";
  }

  game.onChange(async (cause) => {
    if (cause !== "move" || isAllUp(game.state) || !looksStuck()) return;
    const question = aboutNextMove(game);
    const overview = await adviser.ask("position", question, quietly);
    if (overview?.phase !== "stuck") return;
    const answer = await adviser.ask("verdict", { ...question, explain: true }, quietly);
    if (answer && !isMessageInUse()) sayLost({ game, table }, answer);
  });
}
