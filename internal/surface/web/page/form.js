import { call } from "./api.js";
import { Client } from "./client.js";
import { button, el, modal, rendered, setText } from "./dom.js";
import { Keys } from "./keys.js";
import { questionPage } from "./question.js";
import { reviewPage } from "./review.js";

/** @import { Action, Entry, Form, Page, Position } from "./types.js" */
/** @typedef {{page: number, element: HTMLElement, mark?: HTMLElement}} Tab */

/** This is the page of the review in a position. */
const REVIEW = -1;

const MARKS = { answered: "✓", default: "◐", skipped: "–", unanswered: "○" };

/** @type {(entry: Entry) => keyof typeof MARKS} */
const stateOf = (entry) => (entry.source === "default" ? "default" : entry.state);

/** One form: its tabs and the page in view. It sends actions, and goes where the server's steps lead. */
export class FormView {
  /** @type {Position} */
  at = { page: REVIEW, fromReview: false };
  /** @type {Page | undefined} */
  #page;
  #quietUntil = 0;

  /**
   * @param {HTMLElement} main
   * @param {string} id
   * @returns {Promise<FormView>}
   */
  static async open(main, id) {
    const path = `/api/forms/${id}`;
    const [form, state] = await Promise.all([call(`${path}/pages`), call(`${path}/state`)]);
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
    this.keys = new Keys(form.keys);
    this.title = form.title || "Questions";
    this.tabs = this.#drawTabs();
    this.content = el("div", { class: "content" });
    this.notice = el("p", { class: "notice", role: "status" });
    const nav = el("nav", { "aria-label": "Questions" }, ...this.tabs.map((tab) => tab.element));
    main.replaceChildren(
      el("h1", {}, this.title),
      el("p", { class: "muted origin" }, form.origin),
      rendered("div", { class: "prose description" }, form.descriptionHTML),
      el("div", { class: "form" }, nav, this.content, this.#drawExtras()),
      this.notice,
    );
    this.#quietUntil = performance.now() + form.quietMS;
    client.onChange = (refusal) => this.#paint(refusal);
    addEventListener("keydown", (event) => this.#guard(event), true);
    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("pointerdown", () => this.say(""));
    if (client.state.ended) this.#end();
    else this.#openTab(this.tabs[0]);
    if (client.state.touched) this.say(form.words.draftRestored);
  }

  /** @returns {Tab[]} */
  #drawTabs() {
    /** @type {Tab[]} */
    const tabs = this.form.pages.map(({ question, number, labelHTML }) => {
      const mark = el("span", { class: "mark", role: "img" });
      const element = button("", () => this.goTo({ page: question, fromReview: false }));
      element.append(mark, rendered("span", {}, `${number}. ${labelHTML}`));
      return { page: question, element, mark };
    });
    const review = button(this.form.words.review, () => this.goTo({ page: REVIEW, fromReview: false }));
    return [...tabs, { page: REVIEW, element: review }];
  }

  /** @returns {HTMLElement} */
  #drawExtras() {
    const recommends = this.form.pages.some((question) => question.choices?.recommended.length);
    return el(
      "div",
      { class: "extras" },
      recommends && button("Accept all recommended", () => this.do({ op: "acceptRecommended" })),
      button("Keys", () => this.keys.showHelp()),
      button("Cancel the form", () => this.#askToCancel()),
    );
  }

  /**
   * @param {string} message
   * @returns {void}
   */
  say(message) {
    setText(this.notice, message);
  }

  /**
   * Sends an action and follows its step. It resolves to whether the action was taken.
   * @param {Action} action
   * @returns {Promise<boolean>}
   */
  async do(action) {
    const page = this.#page;
    const { taken, step } = await this.client.act({ ...action, at: this.at });
    // The person has turned the page meanwhile, so the step would pull them away.
    if (page !== this.#page) return false;
    if (step.to) this.goTo(step.to);
    if (step.open) this.#page?.open(step.open);
    if (step.notice) this.say(step.notice);
    return taken;
  }

  /**
   * @param {Position} position
   * @returns {void}
   */
  goTo(position) {
    if (this.client.state.ended) return;
    this.at = position;
    const question = this.form.pages.find((candidate) => candidate.question === position.page);
    this.#page = question ? questionPage(this, question) : reviewPage(this);
    this.content.replaceChildren(this.#page.element);
    this.#paint("");
    this.tabs[this.#tabIndex].element.scrollIntoView({ block: "nearest", inline: "nearest" });
    scrollTo(0, 0);
    this.#page.focus();
  }

  /** @returns {number} */
  get #tabIndex() {
    return this.tabs.findIndex((tab) => tab.page === this.at.page);
  }

  /**
   * @param {Tab} tab
   * @returns {void}
   */
  #openTab(tab) {
    this.goTo({ page: tab.page, fromReview: false });
  }

  /**
   * Opens a neighbouring tab, going round at both ends.
   * @param {number} step
   * @returns {void}
   */
  turn(step) {
    this.#openTab(this.tabs[(this.#tabIndex + step + this.tabs.length) % this.tabs.length]);
  }

  /** @returns {void} */
  #askToCancel() {
    modal(this.form.words.cancelQuestion, (close) => {
      const cancel = button("Cancel it", () => this.do({ op: "cancel" }).then(close));
      return [el("p", {}, this.form.words.cancelWarning), el("div", { class: "actions" }, button("Keep answering", close), cancel)];
    });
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
    for (const { page, element, mark } of this.tabs) {
      element.ariaCurrent = page === this.at.page ? "step" : null;
      if (!mark) continue;
      const state = stateOf(this.client.state.entries[page]);
      setText(mark, MARKS[state]);
      mark.ariaLabel = state;
      mark.dataset.state = state;
    }
    this.#page?.paint();
  }

  /** @returns {void} */
  #end() {
    this.#page = undefined;
    const heading = el("h1", { tabindex: "-1" }, this.client.state.ended);
    /** @type {HTMLElement[]} */
    const unsent = this.client.unsent.flatMap(({ text }) => (text ? [el("pre", { tabindex: "0" }, text)] : []));
    if (unsent.length > 0) heading.append(el("small", {}, "This was not sent:"));
    const lateTick = this.client.unsent.some(({ op }) => op === "tick");
    if (lateTick) unsent.push(el("p", {}, "Your last change to a choice came after the form had ended, and was not sent."));
    const inbox = el("a", { href: "/" }, "Go to the inbox");
    this.main.replaceChildren(el("div", { class: "ending" }, el("p", { class: "muted" }, this.title), heading, ...unsent, inbox));
    heading.focus();
  }

  /**
   * Drops keys until the keyboard has been quiet, because a tab can open while the person types elsewhere.
   * It also drops the repeats of a held Enter, which would answer one question after another.
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #guard(event) {
    const early = performance.now() < this.#quietUntil;
    if (early) this.#quietUntil = performance.now() + this.form.quietMS;
    if (event.key !== "Shift") this.say(early ? this.form.words.keysIgnored : "");
    const browsersOwn = event.ctrlKey || event.metaKey;
    const heldEnter = event.repeat && event.key === "Enter" && !event.shiftKey;
    if ((early && !browsersOwn) || heldEnter) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #key(event) {
    const takesItsOwnKeys = event.target instanceof Element && event.target.closest("textarea, [type=search], dialog, pre, table");
    if (!this.#page || takesItsOwnKeys) return;
    this.keys.dispatch(event, [this.#page.scope, "page", "anywhere"], {
      previousPage: () => this.turn(-1),
      nextPage: () => this.turn(1),
      acceptAll: () => this.do({ op: "acceptRecommended" }),
      cancel: () => this.#askToCancel(),
      help: () => this.keys.showHelp(),
      ...this.#page.handlers(event.target),
    });
  }
}
