// The choices in New game. A preset fills in the house rules, and names them while they match it.

import { byId } from "./dom.js";
import { typed } from "./links.js";
import { houseRulesOf, presetOf, rulesOfPreset } from "./presets.js";
import { redealsFor } from "./score.js";
import { t } from "./texts.js";

const fieldNamed = (name) => byId("deal-form").elements[name];
const ruleFields = () => [...byId("house-rules").querySelectorAll("select")];

/** The {rules, scoring, difficulty} that the dialog is set to. */
export function chosen() {
  const [scoring, draw] = [fieldNamed("scoring").value, Number(fieldNamed("draw").value)];
  const set = Object.fromEntries(ruleFields().map(({ name, value }) => [name, typed(value)]));
  const redeals = { "": redealsFor(scoring, draw), unlimited: null, 0: 0, 1: 1, 2: 2 };
  const rules = {
    draw,
    redeals_left: redeals[set.redeals_left],
    foundation_to_tableau: set.foundation_to_tableau,
    ...houseRulesOf(set),
  };
  return { rules, scoring, difficulty: fieldNamed("difficulty").value };
}

/** Each house rule of these, in the dialog's words. */
export function houseRulesText(rules) {
  return Object.entries(houseRulesOf(rules)).map(([name, value]) => {
    const field = fieldNamed(name);
    const choice = [...field.options].find((option) => option.value === String(value)).text;
    return t("{rule}: {choice}.", { rule: field.previousElementSibling.textContent, choice });
  });
}

export function connectChoices() {
  const preset = byId("preset");

  function fillIn() {
    const draw = Number(fieldNamed("draw").value);
    const rules = rulesOfPreset(preset.value, draw);
    const isByScoring = rules.redeals_left === redealsFor(fieldNamed("scoring").value, draw);
    const values = {
      ...rules,
      redeals_left: isByScoring ? "" : (rules.redeals_left ?? "unlimited"),
    };
    for (const field of ruleFields()) field.value = values[field.name];
  }

  function show() {
    preset.value = presetOf(chosen().rules) ?? "own";
  }

  byId("deal-form").addEventListener("change", ({ target }) => {
    if (target === preset && preset.value === "own") return void (byId("house-rules").open = true);
    if (target === preset)
      fieldNamed("scoring").value = preset.value === "vegas" ? "vegas" : "windows";
    // Some presets depend on the draw.
    if ((target === preset || target.name === "draw") && preset.value !== "own") fillIn();
    show();
  });
  show();
}
