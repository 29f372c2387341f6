// The chance of winning, as the page shows it.

/** A whole percentage, or null if the answer gives none. Only a proof makes it 0 or 100. */
export function percentToWin({ verdict, win_chance: chance }) {
  if (verdict === "winnable") return 100;
  if (verdict === "unwinnable") return 0;
  return chance === undefined ? null : Math.min(99, Math.max(1, Math.round(chance * 100)));
}
