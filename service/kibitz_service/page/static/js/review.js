// "Where did I lose?" rewinds to the move that lost the game, and shows a better one.

import { byId } from "./dom.js";
import { peek } from "./fair.js";
import { count, say } from "./message.js";
import { aboutGame } from "./questions.js";

const OUTCOMES = {
  not_lost: ["You have not lost.", "This game can still be won."],
  lost_at_start: ["It was not your doing.", "This game could not be won from the start."],
  undecided: ["Kibitz could not tell in time.", "It may do better after a few more moves."],
};

export function connectReview({ game, adviser, hint }) {
  async function review() {
    const answer = await adviser.ask("review", aboutGame(game));
    if (!answer) return;
    const { outcome, history, lost_at: lostAt, instead } = answer;
    if (outcome !== "lost_by_move") {
      return void say(...(OUTCOMES[outcome] ?? OUTCOMES.undecided), { answer });
    }
    const movesBefore = game.moveCount;
    game.rewind(lostAt);
    const back = movesBefore - game.moveCount;
    const headline = back
      ? `You lost here, ${count(back, "move")} back. Instead: ${instead.text}`
      : `You lost here, by the redeal. Instead: ${instead.text}`;
    hint.show([instead], headline, `You played: ${history[lostAt].text}`, answer);
  }

  byId("review").addEventListener("click", () => {
    if (!game.deal) return;
    adviser.drop("advice");
    peek("To find where you lost, Kibitz looks at the hidden cards.", review);
  });
}
