import { button, el, rendered } from "./dom.js";
import { Field } from "./field.js";

/** @import { FormView } from "./form.js" */
/** @import { FieldView, Line, Page } from "./types.js" */

/**
 * Draws the lines of an answer.
 * @param {Line[]} lines
 * @param {boolean} [missing] The answer is required and not there.
 * @returns {HTMLElement[]}
 */
export function answerLines(lines, missing) {
  return lines.map(({ label, text, aside }) => {
    const usualStyle = aside ? "muted" : "answer";
    return el("p", { class: missing && !label ? "missing" : usualStyle }, label && el("b", {}, `${label}: `), text);
  });
}

/**
 * @param {FormView} view
 * @returns {Page}
 */
export function reviewPage(view) {
  const { client, form } = view;
  const items = form.pages.map(({ question, number, blocks }) => {
    const prompt = rendered("div", { class: "prose" }, blocks.find((block) => !block.label)?.textHTML ?? "");
    const open = () => view.goTo({ page: question, fromReview: true });
    const change = button("Change", open, { "aria-label": `Change question ${number}` });
    const answers = el("div", { class: "answers" });
    return { question, change, answers, element: el("li", {}, prompt, change, answers) };
  });
  const submit = button("Submit", () => view.do({ op: "submit" }), { class: "primary" });
  const focus = () => submit.focus({ preventScroll: true });
  // One field holds the note on the form and the message, which are the same text.
  const note = new Field(view, form.formNote, { tucked: true, leave: focus });
  const hint = el("p", { class: "muted", hidden: true }, "This is your message. Enter, or Send back, sends it with the answers so far.");

  /**
   * @param {FieldView} purpose
   * @returns {void}
   */
  function write(purpose) {
    hint.hidden = purpose !== form.message;
    note.useFor(purpose);
    note.open();
  }

  /**
   * Moves the focus round the Change buttons and Submit.
   * @param {number} step
   * @returns {void}
   */
  function move(step) {
    /** @type {HTMLElement[]} */
    const stops = [submit, ...items.map((item) => item.change)];
    const now = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    stops.at((now + step) % stops.length)?.focus();
  }

  const actions = el(
    "div",
    { class: "actions" },
    button("Back", () => view.turn(-1)),
    button("Add a note", () => write(form.formNote)),
    button("Send back", () => (note.purpose === form.message ? view.do({ op: "return" }) : write(form.message))),
    submit,
  );
  const list = el("ol", { class: "review" }, ...items.map((item) => item.element));
  return {
    element: el("div", {}, el("h2", {}, form.words.review), list, note.element, hint, actions),
    scope: "review",
    focus,
    open: () => note.open(),
    paint() {
      for (const { question, answers } of items) {
        const entry = client.state.entries[question];
        answers.replaceChildren(...answerLines(entry.review, entry.missing));
      }
      note.paint();
    },
    handlers: () => ({
      up: () => move(-1),
      down: () => move(1),
      first: () => items[0].change.focus(),
      last: () => submit.focus(),
      goToRow: (key) => items[view.keys.rowOf(key)]?.change.focus(),
      note: () => write(form.formNote),
      sendBack: () => write(form.message),
    }),
  };
}
