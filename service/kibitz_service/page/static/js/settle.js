// Keeps the second half of a double click from acting on a control whose meaning has just changed.

const DOUBLE_CLICK_MS = 500;

const timers = new WeakMap();

/** For a moment, the element ignores the pointer. Keys still work. */
export function settle(element) {
  const setSettling = (value) => {
    element.classList.toggle("settling", value);
    element.ariaDisabled = value ? "true" : null;
  };
  setSettling(true);
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(setSettling, DOUBLE_CLICK_MS, false));
}

export function connectSettling() {
  const ignore = (event) =>
    event.detail > 0 && event.target.closest(".settling") && event.stopPropagation();
  document.addEventListener("click", ignore, { capture: true });
}
