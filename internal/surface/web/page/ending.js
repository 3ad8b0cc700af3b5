import { el } from "./dom.js";
import { isFormNote } from "./foresee.js";
import { isPrintable } from "./keys.js";
import { copyButton, textsUnderHeadings } from "./unsent.js";

/** @import { FormView } from "./form.js" */
/** @import { Action, Unsent } from "./types.js" */

/**
 * Draws the page that says why there is no form to answer, with all the text that was not sent.
 * @param {{title?: string, outcome: string, remarks?: string[], unsent?: Unsent, unsentTitle?: string}} ending
 * @returns {HTMLElement}
 */
export function endingPage({ title, outcome, remarks = [], unsent, unsentTitle }) {
  const page = el("div", { class: "ending" }, title && el("p", { class: "muted" }, title), el("h1", { tabindex: "-1" }, outcome));
  page.append(...remarks.map((remark) => el("p", {}, remark)));
  if (unsent?.texts.length) {
    // The sentence names a command between backticks.
    const where = unsent.where.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
    const texts = textsUnderHeadings(unsent.texts);
    page.append(el("section", { class: "unsent" }, el("p", {}, unsentTitle), texts, el("p", {}, ...where), copyButton(unsent.texts)));
  }
  page.append(el("p", {}, el("a", { href: "/" }, "Go to the inbox")));
  return page;
}

/** The last page of a form. It also keeps what the person goes on typing. */
export class Ending {
  #afterwards = "";
  #drawn = "";

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
    this.client = view.client;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  takeKey(event) {
    const text = event.key === "Enter" ? "\n" : event.key;
    const types = isPrintable(event) || event.key === "Enter";
    // Until a word has begun, Space and Enter scroll and press as usual.
    const onControl = event.target instanceof Element && event.target.matches("a, button");
    if (!types || (!text.trim() && (onControl || !this.#afterwards))) return;
    event.preventDefault();
    this.type(text);
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  type(text) {
    this.#afterwards += text;
    void this.client.act({ op: "write", kind: "afterwards", text: this.#afterwards });
  }

  /** @returns {void} */
  paint() {
    const { main, title, form } = this.view;
    const remarks = this.client.missedTick ? ["Your last change to a choice came after the form had ended, and was not sent."] : [];
    remarks.push(...this.view.uploads.all.map(({ name, reason }) => reason || `"${name}" was not sent, as it was still being attached.`));
    const ending = { title, outcome: this.client.state.ended, remarks, unsent: this.#unsent };
    // Drawing the same page again would take away what the person has selected.
    if (JSON.stringify(ending) === this.#drawn) return;
    this.#drawn = JSON.stringify(ending);
    main.replaceChildren(endingPage({ ...ending, unsentTitle: form.words.unsentTitle }));
    main.querySelector("h1")?.focus({ preventScroll: this.#afterwards !== "" });
  }

  /**
   * Returns the server's unsent texts, with those that it has yet to hear of.
   * @returns {Unsent}
   */
  get #unsent() {
    const { texts = [], where = "" } = this.client.state.unsent ?? {};
    const writes = this.client.unsent.filter(({ op, text }) => op === "write" && text?.trim());
    const all = [...texts, ...writes.map((write) => ({ label: this.#labelOf(write), text: write.text ?? "" }))];
    const grewLater = (/** @type {number} */ index) =>
      all.some((later, at) => at > Math.max(index, texts.length - 1) && later.text.startsWith(all[index].text));
    return {
      texts: all.filter((_, index) => !grewLater(index)),
      where: writes.some(({ late }) => late) ? this.view.form.words.notStored : where,
    };
  }

  /**
   * @param {Action} write
   * @returns {string}
   */
  #labelOf({ kind, question, about }) {
    const { words, pages } = this.view.form;
    if (kind === "loose" || kind === "afterwards") return words[kind];
    const page = isFormNote({ kind, about }) ? undefined : pages.find((candidate) => candidate.question === question);
    return page?.name ?? "Your note on the form";
  }
}
