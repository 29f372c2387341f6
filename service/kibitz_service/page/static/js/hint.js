// The Hint button: one press shows a plan and its purpose, and a second plays it.

import { percentToWin } from "./chance.js";
import { byId } from "./dom.js";
import { sayLost } from "./lost.js";
import { say } from "./message.js";
import { hintText } from "./plan.js";
import { aboutNextMove } from "./questions.js";
import { settle } from "./settle.js";
import { paragraph, t } from "./texts.js";

export class Hint {
  #game;
  #table;
  #adviser;
  #plan = null;
  #playsOn = false; // The player knows that the game is lost, and wants hints all the same.

  constructor({ game, table, player, adviser }) {
    this.#game = game;
    this.#table = table;
    this.#adviser = adviser;
    game.onChange((cause) => {
      if (cause === "deal" || cause === "rewind") this.#playsOn = false;
      this.#forget();
    });
    byId("hint").addEventListener("click", () => {
      if (this.#plan) player.playPlan(this.#plan);
      else if (game.deal && !player.isPlayingPlan) this.#ask();
    });
  }

  /** Lights up the first of these moves, and makes the button play them all, while the text lasts. */
  show(plan, headline, detail, answer) {
    say(headline, detail, { answer, onGone: () => this.#forget() });
    this.#plan = plan;
    const move = this.#game.find(plan[0].notation);
    this.#table.whenStill(() => this.#plan === plan && this.#table.markMove(move));
    byId("hint").textContent = t("Play hint");
    settle(byId("hint"));
  }

  #forget() {
    this.#plan = null;
    this.#table.mark("hint");
    byId("hint").textContent = t("Hint");
  }

  async #ask() {
    const answer = await this.#adviser.ask("hint", { ...aboutNextMove(this.#game), explain: true });
    if (!answer) return;
    const { move, reason, phase, verdict } = answer;
    const isLost = verdict === "unwinnable";
    this.#playsOn &&= isLost;
    if (isLost && !(move && this.#playsOn)) this.#sayLost(answer);
    else if (move) this.#showPlan(answer);
    else if (reason.code === "busy") say(t("There is no hint yet."), reason.text, { answer });
    else say(phase === "won" ? t("You won.") : t("No move helps now."), reason.text, { answer });
  }

  #showPlan(answer) {
    const { plan, verdict, win_chance: chance } = answer;
    const { headline, why, whyNot } = hintText(answer);
    const details = [why];
    if (verdict === "unwinnable") details.push(t("This game cannot be won."));
    else if (chance !== undefined) {
      details.push(t("Chance of winning: {percent}%.", { percent: percentToWin(answer) }));
    }
    this.show(plan, headline, [paragraph(...details), whyNot].filter(Boolean).join("\n"), answer);
  }

  #sayLost(answer) {
    const playOn = () => {
      this.#playsOn = true;
      this.#showPlan(answer);
    };
    sayLost(
      { game: this.#game, table: this.#table },
      answer,
      answer.move ? [[t("Play on"), playOn]] : [],
    );
  }
}
