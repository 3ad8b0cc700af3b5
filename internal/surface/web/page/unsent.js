// This draws text that is not in a result: what a form left behind when it ended, and the other versions of a field.

import { button, el, setText } from "./dom.js";
import { blank } from "./foresee.js";

/** @import { FormView } from "./form.js" */
/** @import { Form, Line, Spare, State } from "./types.js" */

/**
 * @param {Line[]} texts
 * @returns {HTMLElement}
 */
export function textsUnderHeadings(texts) {
  return el("div", { class: "texts" }, ...texts.flatMap(({ label, text }) => [el("h2", {}, label), el("p", {}, text)]));
}

/**
 * @param {Line[]} texts
 * @returns {HTMLButtonElement}
 */
export function copyButton(texts) {
  const copy = button("Copy the text", async () => {
    const all = texts.map(({ label, text }) => `${label}\n${text}`).join("\n\n");
    const outcome = await navigator.clipboard.writeText(all).then(
      () => "Copied",
      () => "Select the text to copy it",
    );
    setText(copy, outcome);
  });
  return copy;
}

/**
 * Lists every text in a form that is still open, for when the server cannot.
 * @param {Form} form
 * @param {State} state
 * @returns {Line[]}
 */
export function writtenIn(form, state) {
  const texts = form.pages.flatMap(({ question, name }) => {
    const { text, other, note, message, optionNotes, source } = state.entries[question];
    return [
      { label: name, text: source === "default" ? "" : text },
      { label: `${name} (Your own answer)`, text: other },
      ...Object.entries(optionNotes ?? {}).map(([option, text]) => ({
        label: `${name} (Your note on option ${Number(option) + 1})`,
        text,
      })),
      { label: `${name} (Your note on this question)`, text: note },
      { label: `${name} (Your message about this question)`, text: message },
    ];
  });
  const spares = state.spares.map(({ shown }) => shown);
  return [...texts, { label: "Your note on the form", text: state.note }, ...spares].filter(({ text }) => !blank(text));
}

/** The other versions of one page's texts, each with a button that swaps it into its field. */
export class Spares {
  element = el("div", { class: "spares" });
  #drawn = "[]";

  /**
   * @param {FormView} view
   * @param {number} [question] Without it, they are those of the note on the form.
   */
  constructor(view, question) {
    this.view = view;
    this.question = question;
  }

  /** @returns {void} */
  paint() {
    const isHere = (/** @type {Spare} */ { kind, question }) => (kind === "formNote" ? undefined : question) === this.question;
    const spares = this.view.client.state.spares.filter(isHere);
    // Drawing them anew would take the focus from a button.
    if (JSON.stringify(spares) === this.#drawn) return;
    this.#drawn = JSON.stringify(spares);
    this.element.replaceChildren(...spares.map((spare) => this.#draw(spare)));
  }

  /**
   * @param {Spare} spare
   * @returns {HTMLElement}
   */
  #draw({ shown, ...spare }) {
    const use = button("Use this version", () => this.view.do({ op: "swap", ...spare }, () => this.view.page?.focus()));
    return el("div", { class: "block spare" }, el("h3", {}, shown.label), el("p", {}, shown.text), use);
  }
}
