// Tells a screen reader what each move did.

import { nameOf } from "./cards.js";
import { announce, count } from "./message.js";
import { isColumn } from "./rules.js";

export function connectNarration({ game }) {
  game.onChange((cause) => {
    const move = game.moves.at(-1);
    if (cause === "undo" || cause === "rewind") announce(`Back to move ${game.moveCount}.`);
    else if (cause === "move" && !move.automatic) announce(describe(move, game.state.piles));
  });
}

function describe({ notation, cards, from, to, flips }, piles) {
  if (notation === "R") return "Turned the waste over.";
  if (notation === "D") return `Drew the ${nameOf(cards.at(-1))}. ${piles.stock.length} left.`;
  const moved = movedText(nameOf(cards[0]), cards.length - 1, to);
  const uncovered = (flips || from === "waste") && piles[from].at(-1);
  return uncovered ? `${moved} Uncovered the ${nameOf(uncovered)}.` : moved;
}

function movedText(card, riders, to) {
  if (!isColumn(to)) return `Moved the ${card} to its foundation.`;
  if (!riders) return `Moved the ${card} to column ${to}.`;
  return `Moved the ${card} and ${count(riders, "card")} to column ${to}.`;
}
