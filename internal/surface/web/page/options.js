import { call } from "./api.js";
import { button, el, onKey, rendered, setText } from "./dom.js";
import { Field } from "./field.js";

/** @import { FormView } from "./form.js" */
/** @import { Action, Option, OptionPage } from "./types.js" */
/** @typedef {{number: number, input: HTMLInputElement, action: Action, option?: Option, field?: Field}} Row */

const FILTER_FROM = 8;

/** A question's options, a page of them at a time, with the details of the one in view. */
export class OptionList {
  /** @type {Row[]} */
  #rows = [];
  /** @type {OptionPage} */
  #page = { from: 0, total: 0, options: [] };
  /** @type {Promise<unknown>} */
  #loaded = Promise.resolve();
  #loads = 0;
  #current = 0;
  /** @type {Option | undefined} */
  #detailed;

  /**
   * @param {FormView} view
   * @param {number} q
   */
  constructor(view, q) {
    this.view = view;
    this.q = q;
    this.question = view.form.questions[q];
    this.filter = el("input", { type: "search", maxlength: "200", "aria-label": "Filter the options", placeholder: "Filter" });
    this.filter.hidden = this.question.optionCount < FILTER_FROM;
    this.filter.addEventListener("input", () => this.#load(0));
    this.filter.addEventListener("keydown", (event) => this.#filterKey(event));
    this.list = el("fieldset", { "aria-labelledby": "prompt" });
    this.pager = el("div", { class: "pager" });
    this.count = el("span", { role: "status" });
    this.details = el("section", { class: "details", "aria-label": "Details of the option", hidden: true });
    this.element = el("div", { class: "choices" }, el("div", {}, this.filter, this.list, this.pager), this.details);
  }

  /** @returns {Promise<void>} */
  async focus() {
    const { picks, otherChosen, noneChosen } = this.view.client.state.entries[this.q];
    const extra = otherChosen ? this.question.optionCount : noneChosen && this.question.optionCount + Number(this.question.hasOther);
    await this.#goTo(picks[0] ?? (extra || 0), { preventScroll: true }); // the text above is read first
  }

  /**
   * @param {number} at a position among the matches
   * @returns {Promise<unknown>}
   */
  #load(at) {
    const load = ++this.#loads;
    const query = new URLSearchParams({ question: `${this.q}`, at: `${at}`, query: this.filter.value });
    this.#loaded = call(`${this.view.client.path}/options?${query}`).then(
      (/** @type {OptionPage} */ page) => load === this.#loads && this.#show(page),
      () => {},
    );
    return this.#loaded;
  }

  /**
   * @param {OptionPage} page
   * @returns {void}
   */
  #show(page) {
    const { optionCount, hasOther, hasNone } = this.question;
    this.#page = page;
    this.#rows = [];
    this.#current = 0;
    const items = page.options.map((option) => this.#optionItem(option));
    if (hasOther) items.push(this.#otherItem());
    if (hasNone) items.push(this.#item(optionCount + Number(hasOther), { op: "none" }, "None of these").item);
    this.list.replaceChildren(...items);
    const end = page.from + page.options.length;
    const counted = page.total ? `${page.from + 1} to ${end} of ${page.total}` : "No option matches.";
    setText(this.count, page.options.length < optionCount ? counted : "");
    this.pager.replaceChildren(this.count);
    if (page.from > 0) this.pager.append(button("Previous options", () => this.#move(-this.#current - 1)));
    if (end < page.total) this.pager.append(button("More options", () => this.#move(page.options.length - this.#current)));
    this.element.classList.toggle(
      "with-details",
      page.options.some((option) => option.hasDetails),
    );
    this.paint();
    void this.#showDetails(page.options[0]);
  }

  /**
   * @param {number} number the row's place in the question, from 0
   * @param {Action} action
   * @param {Node | string} label
   * @returns {{item: HTMLElement, row: Row}}
   */
  #item(number, action, label) {
    const input = el("input", { type: this.question.several ? "checkbox" : "radio", name: "choice" });
    /** @type {Row} */
    const row = { number, input, action: { ...action, question: this.q } };
    const at = this.#rows.push(row) - 1;
    const item = el("div", { class: "option" }, el("label", {}, input, el("span", { class: "number" }, `${number + 1}`), label));
    input.addEventListener("click", () => this.#pick(row, input.checked));
    item.addEventListener("focusin", () => {
      this.#current = at;
      void this.#showDetails(row.option);
    });
    return { item, row };
  }

  /**
   * @param {Option} option
   * @returns {HTMLElement}
   */
  #optionItem(option) {
    const name = rendered("span", { class: "name" }, option.labelHTML);
    const { item, row } = this.#item(option.index, { op: "pick", option: option.index }, name);
    const back = () => row.input.focus();
    const label = name.textContent;
    const field = new Field(
      this.view.client,
      { kind: "optionNote", question: this.q, option: option.index },
      { label: `Your note on ${label}`, tucked: true, commit: back, leave: back },
    );
    Object.assign(row, { option, field });
    if (option.recommended) name.after(el("span", { class: "badge" }, "Recommended"));
    const about = rendered("div", { class: "about prose", id: `about-${option.index}` }, option.descriptionHTML);
    if (option.note) about.append(el("p", {}, el("b", {}, "Note: "), option.note));
    row.input.setAttribute("aria-describedby", about.id);
    about.addEventListener("click", (event) => event.target instanceof HTMLAnchorElement || back());
    const reveal = () => this.#showDetails(option).then(() => this.details.scrollIntoView({ block: "nearest" }));
    const tools = el(
      "div",
      { class: "tools" },
      option.hasDetails && button("Details", reveal, { "aria-label": `Details of ${label}` }),
      button("Note", () => field.open(), { "aria-label": `Note on ${label}` }),
    );
    item.append(tools, about, field.element);
    return item;
  }

  /** @returns {HTMLElement} */
  #otherItem() {
    const { item, row } = this.#item(this.question.optionCount, { op: "other" }, "Other…");
    const commit = async () => (await this.view.client.act({ ...row.action, on: true })) && this.view.commit();
    row.field = new Field(
      this.view.client,
      { kind: "other", question: this.q },
      { label: "Your own answer", placeholder: this.question.placeholder, tucked: true, commit, leave: () => row.input.focus() },
    );
    item.append(row.field.element);
    return item;
  }

  /**
   * @param {Option | undefined} option
   * @returns {Promise<void>}
   */
  async #showDetails(option) {
    if (option === this.#detailed) return;
    this.#detailed = option;
    const path = `${this.view.client.path}/details?question=${this.q}&option=${option?.index}`;
    const reply = option?.hasDetails && (await call(path).catch(() => undefined));
    if (option !== this.#detailed) return;
    this.details.hidden = !reply;
    if (!option || !reply) return;
    this.details.replaceChildren(rendered("h3", {}, option.labelHTML), rendered("div", { class: "prose" }, reply.detailsHTML));
  }

  /** @returns {void} */
  paint() {
    const { client } = this.view;
    const entry = client.state.entries[this.q];
    const picks = new Set(entry.picks);
    for (const { input, action, field, number } of this.#rows) {
      field?.paint();
      const chosen = { pick: picks.has(number), other: entry.otherChosen, none: entry.noneChosen }[action.op];
      if (client.unsent.length === 0) input.checked = chosen ?? false;
    }
  }

  /**
   * @param {Row} row
   * @param {boolean} on
   * @returns {Promise<boolean>}
   */
  async #pick(row, on) {
    if (row.action.op !== "other" || row.field?.input.value.trim()) return this.view.client.act({ ...row.action, on });
    row.field?.open();
    this.paint();
    return false;
  }

  /**
   * @param {Row} row
   * @returns {Promise<unknown>}
   */
  async #enter(row) {
    const { top, bottom } = row.input.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) return row.input.scrollIntoView({ block: "center" }); // nothing unseen is chosen
    if (row.action.op === "other") return row.field?.open();
    const none = row.action.op === "none" && !row.input.checked;
    const ticked = this.view.client.state.entries[this.q].state === "answered" || this.#rows.some(({ input }) => input.checked);
    if (none && ticked) return this.view.say("Options are ticked. Space here unticks them.");
    if ((!this.question.several || none) && !(await this.#pick(row, true))) return;
    return this.view.commit();
  }

  /**
   * Focuses a row by its place in the question, leaving any filter.
   * @param {number} number
   * @param {FocusOptions} [how]
   * @returns {Promise<Row | undefined>}
   */
  async #goTo(number, how) {
    const find = () => this.#rows.find((row) => row.number === number);
    if (this.filter.value || !find()) {
      this.filter.value = "";
      await this.#load(Math.min(number, this.question.optionCount - 1));
    }
    find()?.input.focus(how);
    return find();
  }

  /**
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

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #filterKey(event) {
    const actOnMatch = async () => {
      await this.#loaded;
      const match = this.#page.options[0] && (await this.#goTo(this.#page.options[0].index));
      if (match && this.question.several) match.input.click();
      else if (match) await this.#enter(match);
    };
    const actions = { Enter: actOnMatch, ArrowDown: () => this.#rows[0]?.input.focus(), Escape: () => this.focus() };
    if (!event.isComposing && event.keyCode !== 229 && onKey(actions, event)) event.preventDefault();
  }

  /**
   * Arrows only move: a browser's own would choose a radio on the way.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  key(event) {
    const { several, recommended, optionCount, hasOther, hasNone } = this.question;
    const row = this.#rows[this.#current];
    const rowCount = optionCount + Number(hasOther) + Number(hasNone);
    if (/^[1-9]$/.test(event.key) && Number(event.key) <= rowCount) {
      void this.#goTo(Number(event.key) - 1).then((found) => several && found?.input.click());
      return true;
    }
    const [up, down] = [() => this.#move(-1), () => this.#move(1)];
    const note = () => (row?.option ? row.field?.open() : this.view.say("This row takes no note. Press c for a note on the question."));
    const next = recommended.find((number) => number > (row?.number ?? -1)) ?? recommended[0];
    const openFilter = () => {
      this.filter.hidden = false;
      this.filter.focus();
    };
    return onKey(
      {
        ...{ ArrowUp: up, k: up, ArrowDown: down, j: down, n: note, N: note, "/": openFilter },
        ...(event.target === row?.input && { Enter: () => this.#enter(row) }),
        ...(this.filter.value && { Escape: () => this.#goTo(row?.number ?? 0) }),
        Home: () => this.#goTo(0),
        End: () => this.#goTo(optionCount - 1).then(() => this.#goTo(rowCount - 1)),
        r: () => (next === undefined ? this.view.say("No option is recommended here.") : this.#goTo(next)),
      },
      event,
    );
  }
}
