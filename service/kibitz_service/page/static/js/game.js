// The game on the table: a deal, and the moves played since.
//
// A deal is {name, board, rules, scoring}. Listeners are told the cause of each change: "deal",
// "move", "undo", or "rewind" for a jump back.

import { UNKNOWN } from "./cards.js";
import { stateOf } from "./position.js";
import { isAllUp, isWon, legalMoves, play } from "./rules.js";

/** A redeal does not count as a move, here as in the API's `move_count`. */
export const countMoves = (history) => history.filter((notation) => notation !== "R").length;

export class Game {
  deal = null;
  moves = [];
  legalMoves = [];
  #states = [];
  #listeners = [];

  get state() {
    return this.#states.at(-1);
  }

  get firstState() {
    return this.#states[0];
  }

  get history() {
    return this.moves.map((move) => move.notation);
  }

  get moveCount() {
    return countMoves(this.history);
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Throws, and changes nothing, if the history cannot be played. */
  start(deal, history = []) {
    const states = [stateOf(deal.board, deal.rules)];
    const moves = history.map((notation) => {
      const move = legalMoves(states.at(-1)).find((each) => each.notation === notation);
      states.push(play(states.at(-1), move));
      return move;
    });
    this.deal = deal;
    this.moves = moves;
    this.#states = states;
    this.#changed("deal");
  }

  find(notation) {
    return this.legalMoves.find((move) => move.notation === notation);
  }

  /** Plays a legal move, unless it would show a card that the position does not name. */
  play(move, { automatic = false } = {}) {
    const after = play(this.state, move);
    const tops = ["waste", ...(move.flips ? [move.from] : [])].map((pile) =>
      after.piles[pile].at(-1),
    );
    if (tops.includes(UNKNOWN)) return false;
    this.moves.push({ ...move, automatic });
    this.#states.push(after);
    this.#changed("move");
    return true;
  }

  /** Takes back the last move, with the finish that follows by itself once every card is up. */
  undo() {
    const last = this.#states.slice(0, -1).findLastIndex((state) => !isAllUp(state));
    if (this.moves.length) this.#keep(Math.max(last, 0), "undo");
  }

  /** Goes back to the position after this many entries of the history. */
  rewind(length) {
    this.#keep(length, "rewind");
  }

  #keep(length, cause) {
    this.moves.length = length;
    this.#states.length = length + 1;
    this.#changed(cause);
  }

  #changed(cause) {
    this.legalMoves = isWon(this.state) ? [] : legalMoves(this.state);
    for (const listener of this.#listeners) listener(cause);
  }
}
