// A modal form that stays open, showing the cause, for as long as its action fails.

import { Latest } from "./api.js";
import { sentence } from "./dom.js";
import { attempt } from "./storage.js";

/** Resolves to the result of `action(signal)`, or to null if the person cancels. */
export function converse(dialog, action) {
  const latest = new Latest();
  const problem = dialog.querySelector(".error");
  const confirm = dialog.querySelector(".primary");
  problem.textContent = "";
  confirm.disabled = false;
  dialog.showModal();
  return new Promise((resolve) => {
    let result = null;
    dialog.onclose = () => {
      latest.cancel();
      resolve(result);
    };
    dialog.querySelector("form").onsubmit = (event) => {
      if (event.submitter !== confirm) return;
      event.preventDefault();
      confirm.disabled = true;
      latest.run(
        action,
        (answer) => {
          result = answer;
          dialog.close();
        },
        (error) => {
          problem.textContent = sentence(error.message);
          confirm.disabled = false;
        },
      );
    };
  });
}

/** Resolves to the value of the button that closes the dialog, or to "" for Escape. */
export function choose(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** Shows `text` in a field, or what was last typed over that text. Returns what forgets the typing. */
export function keepTyping(field, text) {
  const key = `nonosolve-typing.${text}`;
  field.value = attempt(() => sessionStorage.getItem(key)) ?? text;
  field.oninput = () => attempt(() => sessionStorage.setItem(key, field.value));
  return () => attempt(() => sessionStorage.removeItem(key));
}
