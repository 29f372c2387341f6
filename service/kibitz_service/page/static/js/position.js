// Between the page's states and the API's positions.

import { DECK, SUITS, UNKNOWN, rankOf, suitOf } from "./cards.js";
import { COLUMNS } from "./rules.js";

/** The state for a `board`, which is the API's JSON form. */
export function stateOf({ tableau, stock, waste, foundations }, rules) {
  const piles = { stock, waste };
  const down = {};
  for (const suit of SUITS) {
    const top = foundations.find((card) => suitOf(card) === suit);
    piles[suit] = DECK.filter(
      (card) => top && suitOf(card) === suit && rankOf(card) <= rankOf(top),
    );
  }
  COLUMNS.forEach((column, index) => {
    piles[column] = [...tableau[index].down, ...tableau[index].up];
    down[column] = tableau[index].down.length;
  });
  return { piles, down, rules };
}

/** The API's one-line form. */
export function positionOf({ piles, down }) {
  const text = (cards) => cards.join("") || "-";
  const columns = COLUMNS.map((column) => {
    const up = text(piles[column].slice(down[column]));
    return down[column] ? `${text(piles[column].slice(0, down[column]))}:${up}` : up;
  });
  const tops = SUITS.flatMap((suit) => piles[suit].slice(-1));
  return [columns.join("/"), text(piles.stock), text(piles.waste), text(tops)].join(" ");
}

/** The state with XX for each face-down card, and for the stock until it has been seen. */
export function masked(state, { stockSeen }) {
  const hidden = { ...state.down, stock: stockSeen ? 0 : state.piles.stock.length };
  const piles = { ...state.piles };
  for (const [pile, count] of Object.entries(hidden)) {
    piles[pile] = [...piles[pile]].fill(UNKNOWN, 0, count);
  }
  return { ...state, piles };
}

export function shuffledBoard() {
  const deck = [...DECK];
  const take = (count) =>
    Array.from({ length: count }, () => deck.splice(Math.random() * deck.length, 1)[0]);
  const tableau = COLUMNS.map((_, index) => ({ down: take(index), up: take(1) }));
  return { tableau, stock: take(deck.length), waste: [], foundations: [] };
}
