// A button's answer often appears where the button was, and a double click must not press it too.

/** Ignore the later clicks of a series, or a held Enter, on any button but the one that began it. */
export function guardDoubleClicks() {
  let first = null;
  const guard = (event, isRepeat) => {
    const button = event.target.closest?.("button");
    if (!isRepeat) first = button && { button, label: button.textContent };
    else if (button && (button !== first?.button || button.textContent !== first.label)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  addEventListener("click", (event) => event.detail > 0 && guard(event, event.detail > 1), true);
  addEventListener("keydown", (event) => event.key === "Enter" && guard(event, event.repeat), true);
}
