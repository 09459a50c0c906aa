// What a button brings up often lies where the button was, and a double click must not press that too.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 5;

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Ignore the later clicks of a series, or a held Enter, on anything but the button that began it. */
export function guardDoubleClicks() {
  let first = null;
  const guardButtons = (event, isRepeat) => {
    const button = event.target.closest?.("button");
    if (!isRepeat) first = button && { button, label: button.textContent, event };
    else if (button && (button !== first?.button || button.textContent !== first.label)) swallow(event);
  };
  // A board acts on the press, which has no count of clicks.
  const guardBoards = (event) => {
    if (!first || !event.target.matches?.(".sheet canvas")) return;
    const { timeStamp, clientX, clientY } = first.event;
    const isInPlace = Math.hypot(event.clientX - clientX, event.clientY - clientY) < DOUBLE_CLICK_PIXELS;
    if (isInPlace && event.timeStamp - timeStamp < DOUBLE_CLICK_MS) swallow(event);
  };
  addEventListener("click", (event) => event.detail > 0 && guardButtons(event, event.detail > 1), true);
  addEventListener("keydown", (event) => event.key === "Enter" && guardButtons(event, event.repeat), true);
  addEventListener("pointerdown", guardBoards, true);
}
