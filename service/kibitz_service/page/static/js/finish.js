// The end of a won game: the last cards go up by themselves, and then they celebrate.

import { rankOf } from "./cards.js";
import { byId, prefersStillness } from "./dom.js";
import { announce } from "./message.js";
import { isAllUp, isFoundation, isWon } from "./rules.js";
import { scoreText } from "./score.js";
import { paragraph, t, tn } from "./texts.js";

const PACE_MS = 90;
const EDGE = "0 0 3px #0009";

export function connectFinish({ game, table }) {
  let timer;

  function sendLowestHome() {
    const moves = game.legalMoves.filter(({ to }) => isFoundation(to));
    moves.sort((a, b) => rankOf(a.cards[0]) - rankOf(b.cards[0]));
    game.play(moves[0], { isFinish: true });
  }

  game.onChange((cause) => {
    clearTimeout(timer);
    const won = isWon(game.state);
    byId("victory").hidden = !won;
    if (won) {
      const text = tn(
        "{count} move, for a score of {score}.",
        "{count} moves, for a score of {score}.",
        game.moveCount,
        { score: scoreText(game) },
      );
      byId("victory-text").textContent = text;
      announce(paragraph(t("You won."), text));
      if (cause === "move" && !prefersStillness()) table.whenStill(() => celebrate(table.element));
    } else if (["deal", "move", "retell"].includes(cause) && isAllUp(game.state)) {
      table.whenStill(() => (timer = setTimeout(sendLowestHome, prefersStillness() ? 0 : PACE_MS)));
    }
  });
}

/** The cards fly out to a ring around the banner, and back. */
function celebrate(table) {
  const { left, top, width, height } = table.getBoundingClientRect();
  const cards = [...table.querySelectorAll(".card")];
  const homes = cards.map((card) => card.parentNode.getBoundingClientRect());
  cards.forEach((card, index) => {
    const home = homes[index];
    const angle = (2 * Math.PI * index) / cards.length;
    const radius = (Math.min(width, height) - home.height) / 2;
    const x = left + (width - home.width) / 2 + radius * Math.sin(angle) - home.left;
    const y = top + (height - home.height) / 2 - radius * Math.cos(angle) - home.top;
    const inRing = { translate: `${x}px ${y}px`, rotate: `${angle}rad`, boxShadow: EDGE };
    card.animate(
      [
        { zIndex: 2, easing: "ease-out" },
        { ...inRing, offset: 0.12 },
        { ...inRing, offset: 0.88, easing: "ease-in" },
        { zIndex: 2 },
      ],
      { duration: 5000, delay: 250 + 25 * index },
    );
  });
}
