// A hint's plan in words.

const DRAW = { 1: "Draw once.", 2: "Draw twice." };
const DRAW_THEN = {
  1: (move) => `Draw once, then ${move}`,
  2: (move) => `Draw twice, then ${move}`,
};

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
    const move = type === "redeal" ? "Redeal." : text;
    sentences.push(draws ? drawThen(draws, move[0].toLowerCase() + move.slice(1)) : move);
    draws = 0;
  }
  if (draws) sentences.push(DRAW[draws] ?? `Draw ${draws} times.`);
  return sentences.join(" ");
}

const drawThen = (draws, move) => DRAW_THEN[draws]?.(move) ?? `Draw ${draws} times, then ${move}`;
