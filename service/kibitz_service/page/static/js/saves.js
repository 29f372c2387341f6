// Saves every game, so that none is lost to a link, another tab or Start over.
//
// A save is {id, deal, history, won, playedAt}, under "game.<id>". The one played last is also
// under "game", where a new tab looks; a save there may lack all but `deal` and `history`. Each tab
// also keeps a copy of its own, to come back to after a reload.

import { isWon } from "./rules.js";
import { forget, namesUnder, recall, remember } from "./storage.js";

const MOST_KEPT = 20;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const isSave = (save) => Boolean(save?.deal?.rules) && Array.isArray(save.history);
export const isUnfinished = (save) => save.history.length > 0 && !save.won;

export class Saves {
  #game;
  #current = null; // What this tab saved last, or is opening.
  #isOpening = false;

  constructor(game) {
    this.#game = game;
    const last = recall("game");
    if (isSave(last) && !last.id) store({ ...last, id: newId(), playedAt: Date.now() });
    game.onChange((cause) => cause !== "retell" && this.#save(cause));
  }

  /** The game on the table or, before there is one, the game that this tab would resume. */
  get latest() {
    return [this.#current, recall("game", "sessionStorage"), recall("game")].find(isSave);
  }

  /** The saved games but the one on the table, latest first. */
  get others() {
    return all().filter(({ id }) => id !== this.#current?.id);
  }

  /** Puts a saved game on the table. Gives false if there is none, or it is damaged. */
  open(save) {
    const before = this.#current;
    [this.#current, this.#isOpening] = [save, true];
    try {
      this.#game.start(save.deal, save.history);
      return true;
    } catch {
      this.#current = before;
      return false;
    } finally {
      this.#isOpening = false;
    }
  }

  #save(cause) {
    const { deal, history, state } = this.#game;
    const goesOn = this.#isOpening || cause === "move" || cause === "undo";
    const isNew = !goesOn || isChangedElsewhere(this.#current);
    const id = isNew ? newId() : this.#current.id;
    this.#current = { id, deal, history, won: isWon(state), playedAt: Date.now() };
    store(this.#current);
    remember("game", this.#current, "sessionStorage");
    if (isNew) this.#makeRoom();
  }

  /** Games that are won or not begun go first, and then the oldest. */
  #makeRoom() {
    const saves = this.others.sort((a, b) => isUnfinished(b) - isUnfinished(a));
    for (const { id } of saves.slice(MOST_KEPT)) forget(`game.${id}`);
  }
}

/** Has another tab played on in this save? Then the two games part, and both are kept. */
function isChangedElsewhere({ id, history }) {
  return !id || String(recall(`game.${id}`)?.history) !== String(history);
}

function store(save) {
  remember(`game.${save.id}`, save);
  remember("game", save);
}

function all() {
  const saves = namesUnder("game.").map((name) => recall(name));
  return saves.filter(isSave).sort((a, b) => b.playedAt - a.playedAt);
}
