// Links to a position. Their fields are the API's, after the #: #position=greenfelt:815&draw=3

import { positionOf } from "./position.js";
import { redealsFor } from "./score.js";

export function linkTo({ state, deal }) {
  const { draw, redeals_left: redeals, foundation_to_tableau: takesBack } = state.rules;
  const isVegas = deal.scoring === "vegas";
  const fields = new URLSearchParams({ position: positionOf(state), draw });
  if (redeals !== null || isVegas) fields.set("redeals_left", redeals ?? "unlimited");
  if (!takesBack) fields.set("foundation_to_tableau", false);
  if (isVegas) fields.set("scoring", "vegas");
  return new URL(`#${fields}`.replaceAll("%2F", "/").replaceAll("%3A", ":"), location.href).href;
}

/** The {position, rules, scoring} of a link, or null if the text is no such link. */
export function readLink(text) {
  const fragment = text.trim().match(/^[^\s#]*#(.*)$/)?.[1];
  const { position, scoring: named, ...fields } = Object.fromEntries(new URLSearchParams(fragment));
  if (position === undefined) return null;
  // Whatever is not a number or a boolean goes as text, for the server to explain.
  const typed = (value) => (/^(0|[1-9]\d*|true|false)$/.test(value) ? JSON.parse(value) : value);
  const rules = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, typed(value)]),
  );
  const scoring = named === "vegas" ? "vegas" : "windows";
  return { position, rules: { redeals_left: redealsFor(scoring, rules.draw), ...rules }, scoring };
}

/** Takes a link off the address, so that a reload resumes the game. */
export function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}
