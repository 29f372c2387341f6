// A hint in words.

import { paragraph, t, tn } from "./texts.js";

/** The headline, then what the move is for, then why not each tempting move. */
export function hintText({ plan, purpose, reason, passed_over: passedOver }) {
  const whyNot = passedOver.map(({ text }) => text);
  const why = purpose ?? reason;
  // A text that counts the draws to a card tells the plan by itself.
  if (why.params.draws === undefined) return [planText(plan), why.text, ...whyNot];
  const isWholePlan = purpose?.line === plan.map(({ notation }) => notation).join(" ");
  if (isWholePlan) return [purpose.text, ...whyNot];
  const isReached = plan.some(({ type, cards }) => type === "move" && cards[0] === why.params.card);
  return [planText(plan), ...(isReached ? [] : [why.text]), ...whyNot];
}

/** A sentence for each move, with draws in a row counted: "Draw twice, then move the 7♠ …" */
export function planText(plan) {
  if (plan.length === 1) return plan[0].text;
  const sentences = [];
  let draws = 0;
  for (const { type, text } of plan) {
    if (type === "draw") {
      draws++;
      continue;
    }
    const move = type === "redeal" ? t("Redeal.") : text;
    // In each of our languages a move's text starts with a verb, or has no capitals.
    sentences.push(draws ? drawThen(draws, move[0].toLowerCase() + move.slice(1)) : move);
    draws = 0;
  }
  if (draws === 2) sentences.push(t("Draw twice."));
  else if (draws) sentences.push(tn("Draw once.", "Draw {count} times.", draws));
  return paragraph(...sentences);
}

function drawThen(draws, move) {
  if (draws === 2) return t("Draw twice, then {move}", { move });
  return tn("Draw once, then {move}", "Draw {count} times, then {move}", draws, { move });
}
