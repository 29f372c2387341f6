// The API's house rules and presets. A test holds them to the engine's.

/** Each house rule's default, at which the API leaves it out. */
export const STANDARD = {
  build: "alternate_colours",
  empty_column: "king",
  part_runs: true,
  auto_home: "none",
  auto_draw: false,
};

/** Each game's name, and the rules in which it differs from Klondike with this draw. */
export const PRESETS = {
  klondike: { name: "Klondike", rules: () => ({}) },
  kpat: {
    name: "KPatience",
    rules: (draw) => ({ auto_home: "safe", foundation_to_tableau: draw === 1 }),
  },
  pysol: { name: "PySolFC", rules: () => ({ auto_draw: true }) },
  vegas: { name: "Vegas", rules: (draw) => ({ redeals_left: draw === 1 ? 0 : 2 }) },
  trigon: { name: "Trigon", rules: () => ({ build: "same_suit" }) },
  thumb_and_pouch: {
    name: "Thumb and Pouch",
    rules: () => ({ build: "other_suit", empty_column: "any", redeals_left: 0 }),
  },
};

/** Every field of the rules, with the defaults filled in. */
export const spelledOut = (rules) => ({
  redeals_left: null,
  foundation_to_tableau: true,
  ...STANDARD,
  ...rules,
});

export const rulesOfPreset = (preset, draw) => spelledOut({ draw, ...PRESETS[preset].rules(draw) });

/** The house rules that are not at their defaults. */
export const houseRulesOf = (rules) =>
  Object.fromEntries(
    Object.entries(rules).filter(([name, value]) => name in STANDARD && value !== STANDARD[name]),
  );

export const hasHouseRules = (rules) => Object.keys(houseRulesOf(rules)).length > 0;

/** The preset that has just these rules, if there is one. */
export function presetOf(rules) {
  const fields = Object.entries(spelledOut(rules));
  return Object.keys(PRESETS).find((preset) => {
    const its = rulesOfPreset(preset, rules.draw);
    return fields.every(([name, value]) => its[name] === value);
  });
}
