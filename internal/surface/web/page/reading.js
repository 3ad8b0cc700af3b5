import { call, Refused } from "./api.js";
import { drawAttachment } from "./attachments.js";
import { button, el, modal, rendered, setText } from "./dom.js";
import { setFacts } from "./finished.js";
import { attempt, paneButton } from "./lists.js";
import { copyButton, textsUnderHeadings } from "./unsent.js";

/** @import { FinishedRow } from "./finished.js" */
/** @import { Attachment, Line } from "./types.js" */

/** @typedef {{question: string, warning: string}} Confirmation */

/**
 * @typedef {{id: string, number: number, promptHTML: string, lines: Line[], attachments: Attachment[],
 *   forget: Confirmation | null}} ReadAnswer
 */

/**
 * @typedef {FinishedRow & {revision: string, canAmend: boolean, hasPane: boolean, forget: Confirmation, answers: ReadAnswer[],
 *   wereSent: boolean, note: string, unsent: Line[], text: string}} ReadForm
 */

/** One finished form, to read, amend or forget. */
export class Reading {
  title = "Finished form";
  /** @type {ReadForm | undefined} */
  #form;
  #isGone = false;
  #isForgetting = false;
  #heading = el("h1", { tabindex: "-1" }, this.title);
  #facts = el("p", { class: "muted" });
  #actions = el("div", { class: "actions" });
  #said = el("p", { class: "said", role: "status", tabindex: "-1" });
  #body = el("div", {});

  /**
   * @param {HTMLElement} main
   * @param {string} id
   */
  constructor(main, id) {
    this.path = `/api/finished/${id}`;
    const back = el("a", { href: "/finished" }, "Finished forms");
    back.addEventListener("click", (event) => {
      // Going back keeps the search and the place in the list.
      const cameFromList = document.referrer === back.href && history.length > 1;
      if (!cameFromList || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      history.back();
    });
    main.replaceChildren(el("div", { class: "reading" }, back, this.#heading, this.#facts, this.#actions, this.#said, this.#body));
  }

  /** @returns {Promise<void>} */
  async refresh() {
    if (this.#isGone || this.#isForgetting) return;
    try {
      /** @type {ReadForm | null} */
      const form = await call(`${this.path}?known=${this.#form?.revision ?? ""}`);
      if (form && !this.#isGone) this.#paint(form);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#close("There is no such finished form", "It may still be waiting, or it may have expired or been forgotten.");
    }
  }

  /**
   * @param {ReadForm} form
   * @returns {void}
   */
  #paint(form) {
    const before = this.#form;
    this.#form = form;
    this.title = form.title;
    setText(this.#heading, form.title);
    setFacts(this.#facts, form);
    if (!before) this.#drawActions(form);
    // Drawing the same text again would take away the focus, and what the person has selected.
    if (form.text !== before?.text) this.#drawBody(form);
  }

  /**
   * @param {ReadForm} form
   * @returns {void}
   */
  #drawActions(form) {
    if (form.canAmend) this.#actions.append(button("Amend", () => this.#amend()));
    if (form.hasPane) this.#actions.append(paneButton(form, this.#said));
    this.#actions.append(button("Forget the form", () => this.#askToForget("")));
  }

  /**
   * @param {ReadForm} form
   * @returns {void}
   */
  #drawBody({ answers, wereSent, note, unsent, text }) {
    this.#body.replaceChildren();
    if (answers.length > 0) {
      const list = el("ol", { class: "read-answers" }, ...answers.map((answer) => this.#drawAnswer(answer)));
      this.#body.append(el("h2", {}, wereSent ? "Your answers" : "Your draft, which was not sent"), list);
    }
    if (note) this.#body.append(textsUnderHeadings([{ label: "What you wrote to the agent", text: note }]));
    if (unsent.length > 0) {
      const lead = el("p", {}, "You wrote this, and it was not sent:");
      this.#body.append(el("section", { class: "unsent" }, lead, textsUnderHeadings(unsent), copyButton(unsent)));
    }
    const summary = el("summary", {}, "The whole form, with its context and options");
    this.#body.append(el("details", { open: answers.length === 0 }, summary, el("p", { class: "whole" }, text)));
  }

  /**
   * @param {ReadAnswer} answer
   * @returns {HTMLElement}
   */
  #drawAnswer({ id, number, promptHTML, lines, attachments, forget }) {
    const drawLine = (/** @type {Line} */ { label, text, aside }) =>
      el("p", { class: aside ? "whole muted" : "whole" }, label ? `${label}: ${text}` : text);
    const forgetButton = forget && button(`Forget answer ${number}`, () => this.#askToForget(id));
    const attached = el("ul", { class: "attached" }, ...attachments.map(drawAttachment));
    const prompt = rendered("div", { class: "prose heading" }, promptHTML);
    return el("li", {}, prompt, ...lines.map(drawLine), attached, forgetButton);
  }

  /** @returns {Promise<void>} */
  async #amend() {
    const { id, said } = await attempt(`${this.path}/amend`);
    if (id) location.assign(`/forms/${id}`);
    else setText(this.#said, said);
  }

  /**
   * The focus starts on the button that keeps, so that the spaces and the Enter of a sentence delete nothing.
   * @param {string} question With "", it asks about the whole form.
   * @returns {void}
   */
  #askToForget(question) {
    const confirmation = question ? this.#form?.answers.find(({ id }) => id === question)?.forget : this.#form?.forget;
    if (!confirmation) return;
    modal(confirmation.question, (close) => {
      const keep = button("Keep it", close, { autofocus: true, "aria-describedby": "forget-warning" });
      const forget = button("Forget it", () => {
        close();
        void this.#forget(question);
      });
      forget.classList.add("danger");
      return [el("p", { id: "forget-warning" }, confirmation.warning), el("div", { class: "actions" }, keep, forget)];
    });
  }

  /**
   * @param {string} question
   * @returns {Promise<void>}
   */
  async #forget(question) {
    this.#isForgetting = true;
    setText(this.#said, "Forgetting…");
    const { done, said } = await attempt(`${this.path}/forget`, { whole: !question, question });
    this.#isForgetting = false;
    if (done && !question) return this.#close("The form is forgotten", said);
    setText(this.#said, said);
    this.#said.focus();
    await this.refresh().catch(() => {});
  }

  /**
   * @param {string} heading
   * @param {string} remark
   * @returns {void}
   */
  #close(heading, remark) {
    this.#isGone = true;
    this.title = heading;
    for (const part of [this.#facts, this.#actions, this.#body]) part.remove();
    setText(this.#heading, heading);
    setText(this.#said, remark);
    this.#heading.focus();
  }
}
