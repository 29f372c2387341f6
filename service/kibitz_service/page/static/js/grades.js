// A report's moves as the page marks and tells them.

import { percentOf } from "./chance.js";
import { later, paragraph, t } from "./texts.js";

const NOTABLE_LUCK = 0.1; // As much as a mistake loses.
const FAULTS = ["inaccuracy", "mistake", "blunder"];

/** A name for each grade and each kind of mark. */
export const NAMES = {
  forced: later("The only move"),
  best: later("Best move"),
  good: later("Good move"),
  inaccuracy: later("Inaccuracy"),
  mistake: later("Mistake"),
  blunder: later("Blunder"),
  lucky: later("Good luck"),
  unlucky: later("Bad luck"),
  unjudged: later("Not judged in time"),
};

/** The kinds of mark that the move at this index gets: a fault, luck, both or none. */
export function marksOf({ history, turning_points: turningPoints }, index) {
  const { grade, luck } = history[index];
  const marks = FAULTS.includes(grade) ? [grade] : [];
  const isTurningLuck = !marks.length && turningPoints.includes(index);
  if (isTurningLuck || Math.abs(luck) >= NOTABLE_LUCK) marks.push(luck > 0 ? "lucky" : "unlucky");
  return marks;
}

/** Moves are numbered as in the report's summary, where a redeal has a number too. */
export const titleOf = (index, kind) =>
  t("Move {number}: {grade}", { number: index + 1, grade: t(NAMES[kind]) });

/** The headline and the detail for the move at this index. */
export function tellMove(report, index) {
  const { text, grade, best, win_chance: chance, loss, luck } = report.history[index];
  const played = t("You played: {move}", { move: text });
  if (!grade) return [titleOf(index, "unjudged"), played];
  const [before, chosen, after] = [chance + loss, chance, chance + luck].map(percentOf);
  const detail = paragraph(
    best && t("Better: {move}", { move: best.text }),
    played,
    before === chosen
      ? t("Chance of winning: {percent}%.", { percent: chosen })
      : t("That took your chance from {before}% to {after}%.", { before, after: chosen }),
    after !== chosen &&
      t("What it turned up took your chance from {before}% to {after}%.", {
        before: chosen,
        after,
      }),
  );
  const luckMark = marksOf(report, index).find((kind) => kind !== grade);
  return [titleOf(index, grade) + (luckMark ? ` · ${t(NAMES[luckMark])}` : ""), detail];
}
