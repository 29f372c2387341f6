// Klondike's rules, house rules included, so that play never waits for the server.
//
// A state is {piles, down, rules} and is never changed. `piles` holds each pile's cards, bottom to
// top, under "stock", "waste", a suit or a column's number; `down` counts a column's hidden cards.
// `rules` are the API's, in which a house rule at its default is left out.

import { DECK, SUITS, UNKNOWN, isRed, rankOf, suitOf } from "./cards.js";

export const COLUMNS = [..."1234567"];
export const PILES = ["stock", "waste", ...SUITS, ...COLUMNS];

const SUITS_MATCH = {
  alternate_colours: (card, parent) => isRed(card) !== isRed(parent),
  same_colour: (card, parent) => isRed(card) === isRed(parent),
  same_suit: (card, parent) => suitOf(card) === suitOf(parent),
  other_suit: (card, parent) => suitOf(card) !== suitOf(parent),
  any_suit: () => true,
};

export const isColumn = (pile) => COLUMNS.includes(pile);
export const isFoundation = (pile) => SUITS.includes(pile);
export const cardsHome = ({ piles }) => SUITS.flatMap((suit) => piles[suit]).length;
export const isWon = (state) => cardsHome(state) === DECK.length;

export const isAllUp = ({ piles, down }) =>
  !piles.stock.length && !piles.waste.length && COLUMNS.every((column) => !down[column]);

export function legalMoves(state) {
  const moves = [];
  for (const [from, cards] of lifts(state)) {
    if (cards[0] === UNKNOWN) continue;
    for (const to of [suitOf(cards[0]), ...COLUMNS]) {
      if (!fits(state, from, cards, to)) continue;
      const flips =
        state.down[from] > 0 && state.down[from] + cards.length === state.piles[from].length;
      moves.push({ notation: `${cards[0]}>${isColumn(to) ? to : "F"}`, cards, from, to, flips });
    }
  }
  const { stock, waste } = state.piles;
  if (stock.length) {
    const cards = stock.slice(-state.rules.draw).reverse();
    moves.push({ notation: "D", cards, from: "stock", to: "waste" });
  } else if (waste.length && state.rules.redeals_left !== 0) {
    moves.push({ notation: "R", cards: [...waste].reverse(), from: "waste", to: "stock" });
  }
  return moves;
}

/** The state after the move alone, before any automatic move. */
export function play({ piles, down, rules }, { notation, cards, from, to, flips }) {
  const usesRedeal = notation === "R" && rules.redeals_left !== null;
  return {
    piles: {
      ...piles,
      [from]: piles[from].slice(0, -cards.length),
      [to]: [...piles[to], ...cards],
    },
    down: flips ? { ...down, [from]: down[from] - 1 } : down,
    rules: usesRedeal ? { ...rules, redeals_left: rules.redeals_left - 1 } : rules,
  };
}

/** The moves that the game now makes by itself, each with the state `after` it. */
export function automaticMoves(state) {
  const move = automaticMove(state);
  if (!move) return [];
  const after = play(state, move);
  return [{ ...move, after }, ...automaticMoves(after)];
}

function automaticMove(state) {
  const { piles, rules } = state;
  if (!rules.auto_home && !rules.auto_draw) return undefined;
  // Taking a card from a fanned waste changes which cards come up on the next pass.
  const sparesWaste = rules.auto_home === "safe" && rules.draw > 1 && piles.waste.length > 2;
  return legalMoves(state).find(({ notation, cards, from, to }) => {
    if (notation === "D") return rules.auto_draw && !piles.waste.length;
    return isFoundation(to) && !(from === "waste" && sparesWaste) && goesByItself(state, cards[0]);
  });
}

/** Would the game send this card home by itself, if it were free and next on its foundation? */
function goesByItself({ piles, rules }, card) {
  if (rules.auto_home !== "safe") return rules.auto_home === "all";
  const lowest = (suits) => Math.min(...suits.map((suit) => piles[suit].length));
  const others = SUITS.filter((suit) => suit !== suitOf(card));
  const opposite = lowest(others.filter((suit) => isRed(`A${suit}`) !== isRed(card)));
  const rank = rankOf(card);
  return rank <= 2 || opposite >= rank - 1 || (opposite >= rank - 2 && lowest(others) >= rank - 3);
}

function* lifts(state) {
  const { piles, down, rules } = state;
  for (const column of COLUMNS) {
    for (let at = down[column]; at < piles[column].length; at++) {
      yield [column, piles[column].slice(at)];
    }
  }
  for (const pile of ["waste", ...(rules.foundation_to_tableau ? SUITS : [])]) {
    const top = piles[pile].at(-1);
    if (top && (pile === "waste" || !goesByItself(state, top))) yield [pile, [top]];
  }
}

function fits({ piles, down, rules }, from, cards, to) {
  const [card] = cards;
  if (isFoundation(to)) return cards.length === 1 && rankOf(card) === piles[to].length + 1;
  const isPartOfRun = isColumn(from) && down[from] + cards.length < piles[from].length;
  if (isPartOfRun && rules.part_runs === false) return false;
  const top = piles[to].at(-1);
  if (!top) return rules.empty_column === "any" || rankOf(card) === 13;
  const suitsMatch = SUITS_MATCH[rules.build ?? "alternate_colours"];
  return rankOf(top) === rankOf(card) + 1 && suitsMatch(card, top);
}
