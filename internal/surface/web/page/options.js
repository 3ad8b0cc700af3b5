import { call } from "./api.js";
import { button, el, rendered, setText } from "./dom.js";
import { Row } from "./row.js";

/** @import { FormView } from "./form.js" */
/** @import { Choices, Handlers, OptionPage, Question, RowView, Slot } from "./types.js" */

/** The filter shows by itself from this many options. */
const FILTER_FROM = 8;

/** A question's rows, a page of options at a time, with the details of the one that has the focus. */
export class OptionList {
  /** @type {Row[]} */
  #rows = [];
  /** @type {OptionPage} */
  #page = { from: 0, total: 0, options: [] };
  /** @type {Promise<void>} */
  #loading = Promise.resolve();
  #loadCount = 0;
  /** This is the place in #rows that last had the focus. */
  #current = 0;
  /** @type {RowView | undefined} */
  #detailed;

  /**
   * @param {FormView} view
   * @param {Question} question
   * @param {Choices} choices
   * @param {Handlers} fieldHandlers These take further keys in the rows' fields.
   */
  constructor(view, question, choices, fieldHandlers) {
    this.view = view;
    this.question = question;
    this.choices = choices;
    this.fieldHandlers = fieldHandlers;
    this.filter = el("input", { type: "search", maxlength: "200", "aria-label": "Filter the options", placeholder: "Filter" });
    this.filter.hidden = choices.optionCount < FILTER_FROM;
    this.filter.addEventListener("input", () => this.#load(0));
    const filterHandlers = { enter: () => this.#actOnMatch(), down: () => this.#rows[0]?.input.focus(), close: () => this.focus() };
    this.filter.addEventListener("keydown", (event) => view.keys.dispatch(event, ["filter"], filterHandlers));
    this.list = el("fieldset", { "aria-labelledby": "prompt" });
    this.pager = el("div", { class: "pager" });
    this.count = el("span", { role: "status" });
    this.details = el("section", { class: "details", "aria-label": "Details of the option", hidden: true });
    this.element = el("div", { class: "choices" }, el("div", {}, this.filter, this.list, this.pager), this.details);
  }

  /** @returns {number[]} */
  get #chosen() {
    return this.view.client.state.entries[this.question.question].chosen;
  }

  /**
   * Puts the focus on what is chosen. It does not scroll, because the text above is read first.
   * @returns {Promise<void>}
   */
  async focus() {
    await this.#goTo(this.#chosen[0] ?? 0, { preventScroll: true });
  }

  /**
   * @param {Slot} slot
   * @returns {void}
   */
  open(slot) {
    const holdsSlot = (/** @type {Row} */ { data }) => data.field?.slot.kind === slot.kind && data.field.slot.option === slot.option;
    this.#rows.find(holdsSlot)?.field?.open();
  }

  /** @returns {void} */
  paint() {
    const chosen = new Set(this.#chosen);
    // While actions are on their way, the ticks on screen are newer than the server's.
    const settled = this.view.client.unsent.length === 0;
    for (const row of this.#rows) {
      row.field?.paint();
      if (settled) row.input.checked = chosen.has(row.data.index);
    }
  }

  /**
   * @param {number} at This is a position among the matches.
   * @returns {Promise<void>}
   */
  #load(at) {
    this.#loadCount++;
    const thisLoad = this.#loadCount;
    const query = new URLSearchParams({ question: `${this.question.question}`, at: `${at}`, query: this.filter.value });
    const show = (/** @type {OptionPage} */ page) => {
      if (thisLoad === this.#loadCount) this.#show(page);
    };
    // A failure is already reported at the top of the page.
    this.#loading = call(`${this.view.client.path}/options?${query}`).then(show, () => {});
    return this.#loading;
  }

  /**
   * @param {OptionPage} page
   * @returns {void}
   */
  #show(page) {
    this.#page = page;
    this.#current = 0;
    this.#rows = [...page.options, ...this.choices.lastRows].map((data) => new Row(this, data));
    for (const [at, row] of this.#rows.entries()) {
      row.element.addEventListener("focusin", () => {
        this.#current = at;
        void this.#showDetails(row.data);
      });
    }
    this.list.replaceChildren(...this.#rows.map((row) => row.element));
    this.#showPager(page);
    const anyDetails = page.options.some((option) => option.hasDetails);
    this.element.classList.toggle("with-details", anyDetails);
    this.paint();
    void this.#showDetails(page.options[0]);
  }

  /**
   * @param {OptionPage} page
   * @returns {void}
   */
  #showPager({ from, total, options }) {
    const end = from + options.length;
    const counted = total ? `${from + 1} to ${end} of ${total}` : "No option matches.";
    setText(this.count, options.length < this.choices.optionCount ? counted : "");
    this.pager.replaceChildren(this.count);
    if (from > 0) this.pager.append(button("Previous options", () => this.#move(-this.#current - 1)));
    if (end < total) this.pager.append(button("More options", () => this.#move(options.length - this.#current)));
  }

  /**
   * @param {RowView} option
   * @returns {Promise<void>}
   */
  async revealDetails(option) {
    await this.#showDetails(option);
    this.details.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {RowView | undefined} option
   * @returns {Promise<void>}
   */
  async #showDetails(option) {
    if (option === this.#detailed) return;
    this.#detailed = option;
    const path = `${this.view.client.path}/details?question=${this.question.question}&option=${option?.index}`;
    const reply = option?.hasDetails && (await call(path).catch(() => undefined));
    if (option !== this.#detailed) return;
    this.details.hidden = !reply;
    if (!option || !reply) return;
    this.details.replaceChildren(rendered("h3", {}, option.labelHTML), rendered("div", { class: "prose" }, reply.detailsHTML));
  }

  /**
   * Focuses a row by its place in the question, leaving any filter.
   * @param {number} index
   * @param {FocusOptions} [how]
   * @returns {Promise<Row | undefined>}
   */
  async #goTo(index, how) {
    const find = () => this.#rows.find((row) => row.data.index === index);
    if (this.filter.value || !find()) {
      this.filter.value = "";
      await this.#load(Math.min(index, this.choices.optionCount - 1));
    }
    find()?.input.focus(how);
    return find();
  }

  /**
   * Moves the focus, to another page of options if need be.
   * @param {number} step
   * @returns {Promise<void>}
   */
  async #move(step) {
    const { from, total, options } = this.#page;
    let to = this.#current + step;
    if (from + to >= 0 && from + to < total && !options[to]) {
      await this.#load(from + to);
      to += from - this.#page.from;
    }
    this.#rows[to]?.input.focus();
  }

  /** @returns {Promise<void>} */
  async #actOnMatch() {
    await this.#loading;
    const [best] = this.#page.options;
    if (!best) return;
    const row = await this.#goTo(best.index);
    if (this.choices.several) row?.input.click();
    else row?.enter();
  }

  /**
   * @param {number} index
   * @returns {Promise<void>}
   */
  async #goToNumbered(index) {
    if (index >= this.choices.optionCount + this.choices.lastRows.length) return;
    const row = await this.#goTo(index);
    if (this.choices.several) row?.input.click();
  }

  /** @returns {Promise<void>} */
  async #goToLast() {
    const lastOption = this.choices.optionCount - 1;
    await this.#goTo(lastOption);
    await this.#goTo(lastOption + this.choices.lastRows.length);
  }

  /**
   * @param {number} after
   * @returns {void}
   */
  #goToRecommended(after) {
    const { recommended } = this.choices;
    const next = recommended.find((index) => index > after) ?? recommended[0];
    if (next === undefined) this.view.say(this.view.form.words.noneRecommended);
    else void this.#goTo(next);
  }

  /**
   * The list takes the arrows, because a browser's own would choose each radio on the way.
   * @param {EventTarget | null} target
   * @returns {Handlers}
   */
  handlers(target) {
    /** @type {Row | undefined} */
    const row = this.#rows[this.#current];
    return {
      up: () => this.#move(-1),
      down: () => this.#move(1),
      first: () => this.#goTo(0),
      last: () => this.#goToLast(),
      goToRow: (key) => this.#goToNumbered(this.view.keys.rowOf(key)),
      recommended: () => this.#goToRecommended(row?.data.index ?? -1),
      optionNote: () => (row?.data.field?.isNote ? row.field?.open() : this.view.say(this.view.form.words.noRowNote)),
      filter: () => {
        this.filter.hidden = false;
        this.filter.focus();
      },
      ...(target === row?.input && { enter: () => row.enter() }),
      // With a filter in place, the key that cancels the form only takes the filter away.
      ...(this.filter.value && { cancel: () => this.#goTo(row?.data.index ?? 0) }),
    };
  }
}
