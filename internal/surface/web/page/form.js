import { call } from "./api.js";
import { Client } from "./client.js";
import { button, el, modal, onKey, rendered, setText } from "./dom.js";
import { showKeys } from "./help.js";
import { questionPage } from "./question.js";
import { reviewPage } from "./review.js";

/** @import { Entry, Form, Page } from "./types.js" */

/** A tab can open while the person types elsewhere, so keys count only after this much quiet. */
const QUIET_MS = 400;

const MARKS = { answered: "✓", default: "◐", skipped: "–", unanswered: "○" };

/** @type {(entry: Entry) => keyof typeof MARKS} */
const stateOf = (entry) => (entry.source === "default" ? "default" : entry.state);

/** One form: its tabs, the page in view, and the ways from one page to the next. */
export class FormView {
  #at = 0;
  #fromReview = false;
  #quietUntil = performance.now() + QUIET_MS;
  /** @type {Page | undefined} */
  #page;

  /**
   * @param {HTMLElement} main
   * @param {string} id
   * @returns {Promise<FormView>}
   */
  static async open(main, id) {
    const path = `/api/forms/${id}`;
    const [form, state] = await Promise.all([call(path), call(`${path}/state`)]);
    return new FormView(main, form, new Client(path, state));
  }

  /**
   * @param {HTMLElement} main
   * @param {Form} form
   * @param {Client} client
   */
  constructor(main, form, client) {
    this.main = main;
    this.form = form;
    this.client = client;
    this.title = form.title || "Questions";
    this.marks = form.questions.map(() => el("span", { class: "mark", role: "img" }));
    this.tabs = [...form.questions, undefined].map((question, at) => {
      const tab = button("", () => this.#goTo(at));
      tab.append(...(question ? [this.marks[at], rendered("span", {}, `${at + 1}. ${question.labelHTML}`)] : ["Review"]));
      return tab;
    });
    this.content = el("div", { class: "content" });
    this.notice = el("p", { class: "notice", role: "status" });
    main.replaceChildren(
      el("h1", {}, this.title),
      el("p", { class: "muted origin" }, form.origin),
      rendered("div", { class: "prose description" }, form.descriptionHTML),
      el("div", { class: "form" }, el("nav", { "aria-label": "Questions" }, ...this.tabs), this.content, this.#extras()),
      this.notice,
    );
    client.onChange = (refusal) => this.#paint(refusal);
    addEventListener("keydown", (event) => this.#guard(event), true);
    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("pointerdown", () => this.say(""));
    if (client.state.ended) this.#end();
    else this.#goTo(0);
    if (client.state.touched) this.say("Your earlier draft is restored.");
  }

  /** @returns {HTMLElement} */
  #extras() {
    const recommends = this.form.questions.some((question) => question.recommended.length > 0);
    return el(
      "div",
      { class: "extras" },
      recommends && button("Accept all recommended", () => this.#acceptRecommended()),
      button("Keys", showKeys),
      button("Cancel the form", () => this.#cancel()),
    );
  }

  /** @returns {boolean} */
  get submitsOnCommit() {
    return this.client.state.endsOnCommit && !this.#fromReview;
  }

  /**
   * @param {string} message
   * @returns {void}
   */
  say(message) {
    setText(this.notice, message);
  }

  /**
   * @param {number} at
   * @returns {void}
   */
  #goTo(at) {
    if (this.client.state.ended) return;
    this.#at = at;
    this.#fromReview = false;
    this.#page = at < this.form.questions.length ? questionPage(this, at) : reviewPage(this);
    this.content.replaceChildren(this.#page.element);
    this.#paint("");
    this.tabs[at].scrollIntoView({ block: "nearest", inline: "nearest" });
    scrollTo(0, 0);
    this.#page.focus();
  }

  /**
   * @param {number} step
   * @returns {void}
   */
  turn(step) {
    this.#goTo((this.#at + step + this.tabs.length) % this.tabs.length);
  }

  /** @returns {void} */
  next() {
    this.#goTo(this.#fromReview ? this.form.questions.length : this.#at + 1);
  }

  /**
   * @param {number} q
   * @returns {void}
   */
  change(q) {
    this.#goTo(q);
    this.#fromReview = true;
    this.#page?.paint();
  }

  /** @returns {Promise<void>} */
  async commit() {
    const page = this.#page;
    if ((await this.client.act({ op: "commit", question: this.#at })) && page === this.#page) await this.advance();
  }

  /** @returns {Promise<void>} */
  async advance() {
    if (this.submitsOnCommit) await this.submit();
    else this.next();
  }

  /** @returns {Promise<void>} */
  async submit() {
    const taken = await this.client.act({ op: "submit" });
    const missing = taken ? -1 : this.client.state.entries.findIndex((entry) => entry.missing);
    if (missing < 0) return;
    this.change(missing);
    this.say(`Question ${missing + 1} is required. Answer it to submit.`);
  }

  /** @returns {Promise<void>} */
  async #acceptRecommended() {
    await this.client.act({ op: "acceptRecommended" });
    this.#goTo(this.form.questions.length);
  }

  /** @returns {void} */
  #cancel() {
    modal("Cancel this form?", (close) => [
      el("p", {}, "No answers will be sent."),
      el(
        "div",
        { class: "actions" },
        button("Keep answering", close),
        button("Cancel it", () => this.client.act({ op: "cancel" }).then(close)),
      ),
    ]);
  }

  /**
   * @param {string} refusal
   * @returns {void}
   */
  #paint(refusal) {
    if (this.client.state.ended) {
      this.#end();
      return;
    }
    if (refusal) this.say(refusal);
    for (const [q, entry] of this.client.state.entries.entries()) {
      setText(this.marks[q], MARKS[stateOf(entry)]);
      this.marks[q].ariaLabel = this.marks[q].dataset.state = stateOf(entry);
    }
    for (const [at, tab] of this.tabs.entries()) tab.ariaCurrent = at === this.#at ? "step" : null;
    this.#page?.paint();
  }

  /** @returns {void} */
  #end() {
    this.#page = undefined;
    const heading = el("h1", { tabindex: "-1" }, this.client.state.ended);
    const unsent = this.client.unsent.flatMap(({ text }) => (text ? [el("pre", { tabindex: "0" }, text)] : []));
    if (unsent.length > 0) heading.append(el("small", {}, "This was not sent:"));
    this.main.replaceChildren(
      el(
        "div",
        { class: "ending" },
        el("p", { class: "muted" }, this.title),
        heading,
        ...unsent,
        el("a", { href: "/" }, "Go to the inbox"),
      ),
    );
    heading.focus();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #guard(event) {
    const early = performance.now() < this.#quietUntil;
    if (early) this.#quietUntil = performance.now() + QUIET_MS;
    if (event.key !== "Shift") this.say(early ? "Keys were ignored as this form opened. Pause, then answer." : "");
    const heldEnter = event.repeat && event.key === "Enter" && !event.shiftKey;
    if ((!early || event.ctrlKey || event.metaKey) && !heldEnter) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #key(event) {
    const theirs = event.target instanceof Element && event.target.closest("textarea, [type=search], dialog, pre, table");
    if (!this.#page || theirs || event.ctrlKey || event.metaKey || event.altKey) return;
    const actions = {
      ArrowLeft: () => this.turn(-1),
      ArrowRight: () => this.turn(1),
      R: () => this.#acceptRecommended(),
      Escape: () => this.#cancel(),
      "?": showKeys,
    };
    if (this.#page.key(event) || onKey(actions, event)) event.preventDefault();
  }
}
