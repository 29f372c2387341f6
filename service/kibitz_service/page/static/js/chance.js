// The chance of winning, as the page shows it.

import { t } from "./texts.js";

/** A whole percentage, or null if the answer gives none. Only a proof makes it 0 or 100. */
export function percentToWin({ verdict, win_chance: chance }) {
  if (verdict === "winnable") return 100;
  if (verdict === "unwinnable") return 0;
  return chance === undefined ? null : unproved(chance);
}

/** A whole percentage for a chance that is 0 or 1 only where that is proved, as in a report. */
export const percentOf = (chance) => {
  const rounded = Math.round(chance * 1000) / 1000;
  return rounded <= 0 ? 0 : rounded >= 1 ? 100 : unproved(rounded);
};

export const percentText = (percent) => t("{percent}%", { percent });

const unproved = (chance) => Math.min(99, Math.max(1, Math.round(chance * 100)));
