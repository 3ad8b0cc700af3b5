import { button, el, onKey, rendered } from "./dom.js";
import { Field } from "./field.js";

/** @import { FormView } from "./form.js" */
/** @import { Page, ReviewItem } from "./types.js" */

/** @type {(items: ReviewItem[], missing?: boolean) => HTMLElement[]} */
export const answerLines = (items, missing) =>
  items.map(({ label, text, aside }) =>
    el("p", { class: missing && !label ? "missing" : aside ? "muted" : "answer" }, label && el("b", {}, `${label}: `), text),
  );

/**
 * @param {FormView} view
 * @returns {Page}
 */
export function reviewPage(view) {
  const { client, form } = view;
  const answers = form.questions.map(() => el("div", { class: "answers" }));
  const changers = form.questions.map((_, q) => button("Change", () => view.change(q), { "aria-label": `Change question ${q + 1}` }));
  const submit = button("Submit", () => view.submit(), { class: "primary" });
  const focus = () => submit.focus({ preventScroll: true });
  let sendsBack = false;
  const commit = () => (sendsBack ? client.act({ op: "return" }) : focus());
  const note = new Field(client, { kind: "formNote", question: 0 }, { label: "Your note on the form", tucked: true, commit, leave: focus });
  const hint = el("p", { class: "muted", hidden: true }, "This is your message. Enter, or Send back, sends it with the answers so far.");

  /** @type {(asMessage: boolean) => void} */
  const write = (asMessage) => {
    sendsBack = asMessage;
    hint.hidden = !asMessage;
    note.open();
  };
  /** @type {HTMLElement[]} */
  const stops = [submit, ...changers];
  /** @type {(step: number) => () => void} */
  const move = (step) => () =>
    stops.at((stops.indexOf(/** @type {HTMLElement} */ (document.activeElement)) + step) % stops.length)?.focus();

  const element = el(
    "div",
    {},
    el("h2", {}, "Review"),
    el(
      "ol",
      { class: "review" },
      ...form.questions.map((question, q) =>
        el("li", {}, rendered("div", { class: "prose" }, question.promptHTML), changers[q], answers[q]),
      ),
    ),
    note.element,
    hint,
    el(
      "div",
      { class: "actions" },
      button("Back", () => view.turn(-1)),
      button("Add a note", () => write(false)),
      button("Send back", () => (sendsBack ? commit() : write(true))),
      submit,
    ),
  );
  return {
    element,
    focus,
    paint() {
      for (const [q, entry] of client.state.entries.entries()) answers[q].replaceChildren(...answerLines(entry.review, entry.missing));
      note.paint();
    },
    key(event) {
      if (/^[1-9]$/.test(event.key)) changers[Number(event.key) - 1]?.focus();
      const moves = { ArrowUp: move(-1), k: move(-1), ArrowDown: move(1), j: move(1) };
      return onKey({ ...moves, c: () => write(false), b: () => write(true) }, event);
    },
  };
}
