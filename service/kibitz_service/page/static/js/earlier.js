// Ways back to a saved game: the list of earlier games, and an offer when a game is put aside.

import { byId, html } from "./dom.js";
import { countMoves } from "./game.js";
import { forgetLink } from "./links.js";
import { say } from "./message.js";
import { canReport } from "./report.js";
import { isUnfinished } from "./saves.js";
import { dealText } from "./scoreboard.js";
import { catalogue, t, tn } from "./texts.js";

const WHEN = { dateStyle: "medium", timeStyle: "short" };

/** The `offers` for a game that is put aside. None if it is won or not begun. */
export function offersBackTo(save, page) {
  if (!save || !isUnfinished(save)) return [];
  const back = [t("Back to my game"), () => goBack(save, page)];
  const report = [t("Report on that game"), () => page.report.open(save)];
  return canReport(save.deal) ? [back, report] : [back];
}

export function connectEarlierGames(page) {
  const { game, saves } = page;
  const panel = byId("earlier");

  function row(save) {
    const { deal, history, won, playedAt } = save;
    const moves = countMoves(history);
    const facts = [
      won
        ? tn("Won in {count} move", "Won in {count} moves", moves)
        : tn("{count} move", "{count} moves", moves),
      new Date(playedAt).toLocaleString(localeOfDates(), WHEN),
    ];
    const button = html(
      "button",
      { class: "to-table" },
      dealText(deal),
      html("small", {}, facts.join(" · ")),
    );
    button.addEventListener("click", () => {
      panel.querySelector("summary").focus({ preventScroll: true }); // This button is about to go.
      goBack(save, page);
    });
    return html("li", {}, button);
  }

  const list = () => panel.open && byId("saves").replaceChildren(...saves.others.map(row));
  panel.addEventListener("toggle", list);
  addEventListener("storage", list);
  game.onChange(list);

  byId("restart").addEventListener("click", () => {
    if (!game.moves.length) return;
    const offers = offersBackTo(saves.latest, page);
    game.rewind(0);
    say(t("You are back at the start."), t("Your moves are kept under “Earlier games”."), {
      offers,
    });
  });
}

/** The browser's own variety of the page's language, if it has one. */
const localeOfDates = () =>
  navigator.languages.find((tag) => tag.startsWith(catalogue.language)) ?? catalogue.language;

function goBack(save, { saves, adviser }) {
  adviser.drop("deal");
  if (saves.open(save)) forgetLink();
  else say(t("That game did not open."), t("Its saved copy is damaged."), { tone: "trouble" });
}
