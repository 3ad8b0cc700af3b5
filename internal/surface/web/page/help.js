import { button, el, modal } from "./dom.js";

const KEYS = [
  ["↑ ↓  k j", "Move; Home and End too"],
  ["1 to 9", "Move to an option, or tick it"],
  ["Space", "Choose or tick, and stay"],
  ["Enter", "Commit and go on"],
  ["Shift+Enter", "New line"],
  ["← →", "Previous or next question"],
  ["/", "Filter the options"],
  ["n", "Note on the option"],
  ["c", "Note on the question, or on the form"],
  ["s", "Skip an optional question"],
  ["p", "Take your earlier answer; Alt+P in a text field"],
  ["r", "Go to the recommended option"],
  ["R", "Accept all recommendations"],
  ["b", "On the review, send the form back"],
  ["Esc", "Leave a field; else cancel the form"],
];

/** @returns {void} */
export function showKeys() {
  modal("Keys", (close) => [
    el("dl", { class: "keys" }, ...KEYS.flatMap(([key, does]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, does)])),
    el("div", { class: "actions" }, button("Close", close)),
  ]);
}
