// Tells a screen reader what each move did.

import { nameOf } from "./cards.js";
import { announce } from "./message.js";
import { isColumn } from "./rules.js";
import { paragraph, t, tn } from "./texts.js";

export function connectNarration({ game }) {
  game.onChange((cause) => {
    const move = game.moves.at(-1);
    if (cause === "undo" || cause === "rewind") {
      announce(t("Back to move {number}.", { number: game.moveCount }));
    } else if (cause === "retell") {
      announce("");
    } else if (cause === "move" && !move.isFinish) {
      const byItself = move.then.map((each) => t("Automatic: {move}", { move: describe(each) }));
      announce(paragraph(describe(move), ...byItself));
    }
  });
}

function describe({ notation, cards, from, to, flips, after: { piles } }) {
  if (notation === "R") return t("Turned the waste over.");
  if (notation === "D") {
    const card = nameOf(cards.at(-1));
    return tn("Drew {card}. {count} left.", "Drew {card}. {count} left.", piles.stock.length, {
      card,
    });
  }
  const uncovered = (flips || from === "waste") && piles[from].at(-1);
  return paragraph(
    movedText(nameOf(cards[0]), cards.length - 1, to),
    uncovered && t("Uncovered {card}.", { card: nameOf(uncovered) }),
  );
}

function movedText(card, riders, column) {
  if (!isColumn(column)) return t("Moved {card} to its foundation.", { card });
  if (!riders) return t("Moved {card} to column {column}.", { card, column });
  return tn(
    "Moved {card} and {count} card to column {column}.",
    "Moved {card} and {count} cards to column {column}.",
    riders,
    { card, column },
  );
}
