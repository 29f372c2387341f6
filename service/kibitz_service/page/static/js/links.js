// Links to a position. Their fields are the API's, after the #: #position=greenfelt:815&draw=3

import { positionOf } from "./position.js";
import { houseRulesOf } from "./presets.js";
import { redealsFor } from "./score.js";

export function linkTo({ state, deal }) {
  const { draw, redeals_left: redeals, foundation_to_tableau: takesBack } = state.rules;
  const isVegas = deal.scoring === "vegas";
  const fields = new URLSearchParams({ position: positionOf(state), draw });
  if (redeals !== null || isVegas) fields.set("redeals_left", redeals ?? "unlimited");
  if (!takesBack) fields.set("foundation_to_tableau", false);
  for (const [name, value] of Object.entries(houseRulesOf(state.rules))) fields.set(name, value);
  if (isVegas) fields.set("scoring", "vegas");
  return new URL(`#${fields}`.replaceAll("%2F", "/").replaceAll("%3A", ":"), location.href).href;
}

/** A field's value. Whatever is not a number or a boolean stays text, for the server to judge. */
export const typed = (text) => (/^(0|[1-9]\d*|true|false)$/.test(text) ? JSON.parse(text) : text);

/** The {position, rules, scoring} of a link, or null if the text is no such link. */
export function readLink(text) {
  const fragment = text.trim().match(/^[^\s#]*#(.*)$/)?.[1];
  const { position, scoring: named, ...fields } = Object.fromEntries(new URLSearchParams(fragment));
  if (position === undefined) return null;
  const rules = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, typed(value)]),
  );
  const scoring = (named ?? rules.preset) === "vegas" ? "vegas" : "windows";
  if (scoring === "vegas") rules.redeals_left ??= redealsFor(scoring, rules.draw ?? 1);
  return { position, rules, scoring };
}

/** Takes a link off the address, so that a reload resumes the game. */
export function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}
