// Dragging and tapping, with a mouse, a pen or a finger.

import { SUITS } from "./cards.js";
import { isFoundation } from "./rules.js";

const SLOP_PX = 6;

export function connectPointer({ game, table, player }) {
  let drag = null;
  let justDropped = false;
  let firstClicked = null; // The pile on which a series of quick clicks began.

  const cardAt = (event) => event.target.closest("[data-card]");

  function release() {
    for (const element of drag?.elements ?? []) element.classList.remove("held");
    table.mark("drop");
    drag = null;
  }

  function putBack() {
    release();
    table.show(game.state);
  }

  table.element.addEventListener("pointerdown", (event) => {
    justDropped = false;
    table.catchUp();
    const element = cardAt(event);
    if (!element || drag || event.button !== 0) return;
    const pile = [...element.parentNode.children];
    const { pointerId, pageX, pageY } = event;
    const moves = player.movesOf(element.dataset.card);
    drag = { pointerId, pageX, pageY, moves, elements: pile.slice(pile.indexOf(element)) };
    element.setPointerCapture(pointerId);
  });

  table.element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    const [x, y] = [event.pageX - drag.pageX, event.pageY - drag.pageY];
    drag.lifted ||= Math.hypot(x, y) > SLOP_PX;
    if (!drag.lifted) return;
    for (const element of drag.elements) {
      element.classList.add("held");
      element.style.translate = `${x}px ${y}px`;
    }
    const move = moveUnder(drag, table);
    table.mark("drop", move ? [[table.top(move.to), ""]] : []);
  });

  table.element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    if (!drag.lifted) return release();
    justDropped = true;
    firstClicked = null;
    const move = moveUnder(drag, table);
    if (!move || !player.play(move.notation)) putBack();
  });

  table.element.addEventListener("pointercancel", (event) => {
    if (event.pointerId === drag?.pointerId) putBack();
  });

  // Keyboards and screen readers click too, with a detail of 0.
  table.element.addEventListener("click", (event) => {
    if (!game.deal || (justDropped && event.detail > 0)) return;
    // A later click of a series may land on a card that is still gliding away from the pile.
    const isFirst = event.detail <= 1 || !firstClicked;
    if (isFirst) firstClicked = event.target.closest(".pile")?.dataset.pile;
    if (firstClicked === "stock") player.draw();
    else if (!isFirst) clickAgain(event.detail);
    else if (cardAt(event)) player.tap(cardAt(event).dataset.card);
  });

  /** A double click plays one card. A third click shows that each was meant, the second too. */
  function clickAgain(clicks) {
    if (clicks === 2 || isFoundation(firstClicked)) return;
    for (let taps = clicks === 3 ? 2 : 1; taps > 0; taps--) {
      const top = game.state.piles[firstClicked].at(-1);
      if (top) player.tap(top);
    }
  }

  game.onChange(() => {
    justDropped ||= Boolean(drag);
    release();
  });
}

/** The legal move whose pile the held card covers most. Any foundation stands for the right one. */
function moveUnder({ moves, elements }, table) {
  const held = elements[0].getBoundingClientRect();
  const cover = (pile) => overlap(held, table.pile(pile).getBoundingClientRect());
  const covers = moves.map(({ to }) => Math.max(...(isFoundation(to) ? SUITS : [to]).map(cover)));
  const most = Math.max(...covers);
  return most > 0.1 * held.width * held.height ? moves[covers.indexOf(most)] : undefined;
}

function overlap(a, b) {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(width, 0) * Math.max(height, 0);
}
