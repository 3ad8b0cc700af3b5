import { call } from "./api.js";
import { ChosenList } from "./chosen.js";
import { Details } from "./details.js";
import { AS_TYPED, button, el, fill, isInView, setText } from "./dom.js";
import { blank, tally, tickCount } from "./foresee.js";
import { released } from "./pointer.js";
import { Row } from "./row.js";
import { isTouch } from "./screen.js";
import { TickAll } from "./tickall.js";

/** @import { Field } from "./field.js" */
/** @import { FormView } from "./form.js" */
/** @import { Choices, Handlers, OptionPage, Question, Slot } from "./types.js" */

/** The filter shows by itself from this many options. */
const FILTER_FROM = 8;

/** A question's rows, a page of options at a time, with the details of the one that has the focus. */
export class OptionList {
  /** @type {Row[]} */
  #rows = [];
  /** @type {OptionPage} */
  #page = { from: 0, total: 0, options: [] };
  /** This is the query that the rows match. */
  #query = "";
  /** This is the key that opened the filter, if one did. A sentence may start with it, as a path does. */
  #opener = "";
  /** The form was unnoticed when that key came, so that "/clear" may have been meant for an agent. */
  #openedUnnoticed = false;
  /** This is the query as the person last left it, also once the filter is closed. */
  #typed = "";
  /** This resolves to whether the last rows that were asked for have come. */
  #loading = Promise.resolve(true);
  #loadCount = 0;
  /**
   * The last rows that were asked for, from this position, did not come.
   * @type {number | undefined}
   */
  #failedAt;
  /** This is the place in #rows that last had the focus. */
  #current = 0;
  /** The person has picked Other, and has yet to write in it. */
  #wantsOther = false;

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
    const naming = { "aria-label": "Filter the options", placeholder: "Filter" };
    this.filter = el("input", { type: "search", maxlength: "200", ...naming, ...AS_TYPED, enterkeyhint: "search" });
    this.filter.hidden = choices.optionCount < FILTER_FROM;
    this.filter.addEventListener("beforeinput", (event) => this.#spillIfTooLong(event));
    this.filter.addEventListener("input", () => this.#refilter());
    // The matches need the room between the filter and an on-screen keyboard.
    this.filter.addEventListener("input", () => isTouch() && this.filter.scrollIntoView({ block: "start" }));
    this.filter.addEventListener("blur", () => view.keyboard.typing.loose.keep());
    this.tickAll = choices.several ? new TickAll(this) : undefined;
    /** @type {Handlers} */
    const filterHandlers = {
      // People press an on-screen keyboard's Enter to put it away and see the matches.
      enter: () => (isTouch() ? this.filter.blur() : this.#actOnMatch()),
      down: () => this.#moveToMatch(),
      close: () => this.focus(),
      ...(this.tickAll && { tickAll: (event) => this.tickAll?.toggle(event) }),
    };
    this.filter.addEventListener("keydown", (event) => view.keys.dispatch(event, ["filter"], filterHandlers));
    this.list = el("fieldset", { "aria-labelledby": "prompt" });
    this.pager = el("div", { class: "pager" });
    this.count = el("span", { role: "status" });
    this.chosenElsewhere = new ChosenList(choices.several, (index) => this.#goTo(index));
    this.detailsPath = `${view.client.path}/details?question=${question.question}`;
    this.details = new Details(this.detailsPath, "Details of the option", (option) => this.#goTo(option?.index ?? 0));
    this.tally = choices.limits && el("p", { class: "tally", id: "tally", role: "status" });
    if (this.tally) this.list.setAttribute("aria-describedby", this.tally.id);
    const tools = [this.filter, this.tickAll?.element, this.#drawWayToRecommended()];
    const column = el("div", {}, ...tools, this.tally, this.chosenElsewhere.element, this.list, this.pager);
    this.element = el("div", { class: "choices" }, column, this.details.element);
    if (choices.first) this.#show(choices.first);
  }

  /**
   * In a long list a finger needs a button for what a key does.
   * @returns {HTMLElement | undefined}
   */
  #drawWayToRecommended() {
    const { optionCount, recommended } = this.choices;
    if (optionCount < FILTER_FROM || recommended.length === 0) return undefined;
    let shown = -1;
    const show = () => {
      this.#goToRecommended(shown);
      shown = recommended.find((index) => index > shown) ?? recommended[0];
    };
    return button("Find the recommended", show, { class: "by-touch find-recommended" });
  }

  /** @returns {string[]} */
  get scopes() {
    return [];
  }

  /**
   * Returns what Enter settles where the focus is, or "".
   * @returns {string}
   */
  get enterSettles() {
    if (!this.focusedRow || this.focusedRow.enterOpens) return "";
    return this.choices.several ? "the ticks as they stand" : `"${this.focusedRow.name}"`;
  }

  /** @returns {number | undefined} */
  get focusedIndex() {
    return this.#rows[this.#current]?.data.index;
  }

  /** @returns {Row | undefined} */
  get focusedRow() {
    return this.#rows.find((row) => row.input === document.activeElement);
  }

  /**
   * Returns the Other field, if its row has the focus.
   * @returns {Field | undefined}
   */
  get focusedOther() {
    return this.focusedRow === this.#other ? (this.#other?.field ?? undefined) : undefined;
  }

  /** @returns {boolean} */
  get hasOther() {
    return this.#other !== undefined;
  }

  /** @returns {string[]} */
  get labels() {
    return this.#rows.filter((row) => row.data.index < this.choices.optionCount).map((row) => row.name);
  }

  /** @returns {boolean} */
  get showsAllEntered() {
    const { other, optionNotes } = this.view.client.state.entries[this.question.question];
    const noted = Object.entries(optionNotes ?? {}).flatMap(([index, note]) => (note ? [this.#find(Number(index))] : []));
    const showsText = (/** @type {Row | undefined} */ row) => row?.field && isInView(row.field.input);
    return this.#chosen.every((index) => this.#find(index)) && [...noted, ...(other ? [this.#other] : [])].every(showsText);
  }

  /** @returns {Row | undefined} */
  get #other() {
    return this.#rows.find((row) => row.data.opensField);
  }

  /** @returns {number} */
  get #rowCount() {
    return this.choices.optionCount + this.choices.lastRows.length;
  }

  /** @returns {boolean} */
  get #digitsTick() {
    return this.choices.several && this.#rowCount <= this.view.form.typing.maxRowsForOneDigit;
  }

  /**
   * @param {number} index
   * @returns {Row | undefined}
   */
  #find(index) {
    return this.#rows.find((row) => row.data.index === index);
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Row | undefined}
   */
  rowAround(target) {
    return this.#rows.find((row) => target instanceof Node && row.element.contains(target));
  }

  /**
   * @param {EventTarget | null} target
   * @returns {boolean}
   */
  isInOther(target) {
    return target === this.#other?.field?.input;
  }

  /**
   * @param {boolean} wanted
   * @returns {void}
   */
  wantOther(wanted) {
    this.#wantsOther = wanted;
    this.paint();
  }

  /**
   * Reports whether Other is picked but empty, and then asks for its text.
   * @returns {boolean}
   */
  asksForOther() {
    if (!this.#wantsOther) return false;
    this.#other?.field?.open();
    this.view.say(this.view.form.words.otherBlank);
    return true;
  }

  /** @returns {number[]} */
  get #chosen() {
    return this.view.client.state.entries[this.question.question].chosen;
  }

  /**
   * Puts the focus on a row, or else on what is chosen. It does not scroll, because the text above is read first.
   * @param {number} [index]
   * @returns {Promise<void>}
   */
  async focus(index) {
    await this.#goTo(index ?? this.#chosen[0] ?? 0, { preventScroll: true });
  }

  /**
   * Puts the focus on a row, and scrolls to it.
   * @param {number} index
   * @returns {Promise<void>}
   */
  async moveTo(index) {
    await this.#goTo(index);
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
    const chosen = new Set(this.#wantsOther && !this.choices.several ? [] : this.#chosen);
    for (const row of this.#rows) {
      row.field?.paint();
      row.input.checked = chosen.has(row.data.index) || (row.data.opensField && this.#wantsOther);
      this.chosenElsewhere.names.set(row.data.index, row.name);
    }
    this.tickAll?.paint(this.#page);
    this.#paintTally();
    this.chosenElsewhere.paint(this.view.client.state.entries[this.question.question], (index) => Boolean(this.#find(index)));
  }

  /**
   * Too few ticks are no mistake yet, since every answer starts that way.
   * @returns {void}
   */
  #paintTally() {
    const { limits } = this.choices;
    if (!limits || !this.tally) return;
    const entry = this.view.client.state.entries[this.question.question];
    const ticks = tickCount(this.question, entry);
    const tooMany = entry.problem !== "" && ticks > limits.min;
    setText(this.tally, tally(limits, ticks));
    this.tally.classList.toggle("problem", tooMany);
  }

  /**
   * Asks again for the rows and details that did not come.
   * @returns {Promise<void>}
   */
  async loadWhatFailed() {
    for (const details of [this.details, ...this.#rows.map((row) => row.ownDetails)]) details?.loadIfFailed();
    const reloaded = this.#failedAt !== undefined && (await this.#load(this.#failedAt));
    if (reloaded && document.activeElement === document.body) this.#rows[0]?.input.focus({ preventScroll: true });
  }

  /** @returns {void} */
  #refilter() {
    this.view.viewed.forget();
    this.#typed = this.filter.value;
    const stillUnmatched = this.#page.total === 0 && this.#typed.startsWith(this.#query);
    this.view.keyboard.typing.loose.followPhrase(stillUnmatched ? this.#opener + this.#typed : "");
    void this.#load(0);
  }

  /**
   * Takes typing that is too long for a filter as a sentence, so that none of it is dropped.
   * @param {InputEvent} event
   * @returns {void}
   */
  #spillIfTooLong(event) {
    const sentence = this.filter.value + (event.data ?? "");
    if (sentence.length <= this.filter.maxLength) return;
    event.preventDefault();
    this.filter.blur();
    this.view.spill(this.#opener + sentence);
  }

  /**
   * @param {number} at This is a position among the matches.
   * @returns {Promise<boolean>}
   */
  #load(at) {
    this.#loadCount++;
    this.#failedAt = undefined;
    const thisLoad = this.#loadCount;
    const query = this.filter.value;
    const show = (/** @type {OptionPage} */ page) => {
      // A query that matches nothing may be a sentence.
      if (page.total === 0 && query === this.#typed) this.view.keyboard.typing.loose.followPhrase(this.#opener + query);
      if (thisLoad !== this.#loadCount) return true;
      this.#query = query;
      this.#show(page);
      return true;
    };
    const { first } = this.choices;
    if (first && !query && at < first.options.length) {
      this.#loading = Promise.resolve(show(first));
      return this.#loading;
    }
    const search = new URLSearchParams({ question: `${this.question.question}`, at: `${at}`, query });
    const loaded = call(`${this.view.client.path}/options?${search}`).then(async (page) => {
      await released();
      return show(page);
    });
    this.#loading = loaded.catch(() => {
      if (thisLoad !== this.#loadCount) return false;
      this.#failedAt = at;
      setText(this.count, "The options could not be loaded. They appear when the server is back.");
      this.pager.prepend(this.count);
      return false;
    });
    return this.#loading;
  }

  /**
   * Waits for the rows that were asked for last. Keys wait too, since they are meant for those rows.
   * @returns {Promise<boolean>}
   */
  #loaded() {
    void this.view.keyboard.ahead.waitFor(this.#loading);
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
      row.element.addEventListener("focusin", ({ target, relatedTarget }) => {
        this.#current = at;
        const cameFrom = this.rowAround(relatedTarget);
        if (target === row.input && cameFrom && cameFrom !== row) this.view.viewed.forget();
        // Tab passes the buttons of the later rows on its way to the details, which must stay as they are.
        if (!(target instanceof HTMLButtonElement)) void this.details.show(row.data);
      });
    }
    this.list.replaceChildren(...this.#rows.map((row) => row.element));
    if (page.options.length > 0 && !blank(this.#query)) this.#rows[0].element.classList.add("match");
    this.#showPager(page);
    const anyDetails = page.options.some((option) => option.hasDetails);
    this.element.classList.toggle("with-details", anyDetails);
    // A grid stays one while a filter leaves no picture in it. Four options stand best two by two.
    if (this.list.querySelector(".picture")) this.element.classList.add("gallery");
    this.element.classList.toggle("in-threes", this.choices.optionCount === 3 || this.choices.optionCount > 4);
    this.paint();
    void this.details.show(page.options[0]);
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
   * Focuses a row by its place in the question, leaving any filter.
   * @param {number} index
   * @param {FocusOptions} [how]
   * @returns {Promise<Row | undefined>}
   */
  async #goTo(index, how) {
    if (this.filter.value || !this.#find(index)) {
      this.filter.value = "";
      void this.#load(Math.min(index, this.choices.optionCount - 1));
    }
    if (this.#query || !this.#find(index)) await this.#loaded();
    this.#find(index)?.input.focus(how);
    return this.#find(index);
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
      void this.#load(from + to);
      const loaded = await this.#loaded();
      if (!loaded) return;
      to += from - this.#page.from;
    }
    this.#rows[to]?.input.focus();
  }

  /** @returns {Promise<void>} */
  async #moveToMatch() {
    this.view.viewed.forget();
    await this.#loaded();
    this.#rows[0]?.input.focus();
  }

  /**
   * Chooses or ticks the marked match. With nothing typed there is none, and the filter only closes.
   * @returns {Promise<void>}
   */
  async #actOnMatch() {
    if (blank(this.filter.value)) return this.focus();
    const loaded = await this.#loaded();
    const [best] = this.#page.options;
    if (!loaded) return this.#giveUpFilter();
    if (!best) return;
    // A match that may not be what was meant is reviewed before it is sent.
    const guess = Boolean(this.#page.guess) || this.#openedUnnoticed;
    const row = await this.#goTo(best.index);
    if (!this.choices.several) {
      row?.enter(guess);
    } else if (row?.input.checked) {
      this.view.say(this.view.form.words.alreadyTicked);
    } else {
      this.view.mayBeUnmeant ||= guess;
      row?.input.click();
    }
  }

  /**
   * Keeps the query and all that is typed after it as a sentence. Those keys counted on a match being chosen.
   * @returns {Promise<void>}
   */
  async #giveUpFilter() {
    const typed = this.filter.value;
    await this.#goTo(0);
    this.view.spill(`${typed}\n`);
    this.view.say("The filter needs parley's server, so nothing is chosen. Press Esc, and choose with the arrows.");
  }

  /**
   * @param {string} key
   * @returns {Promise<void>}
   */
  async #goToNumbered(key) {
    const { typing } = this.view.keyboard;
    const { words } = this.view.form;
    const spelled = typing.spell(key, this.#rowCount);
    if (!spelled) return;
    const row = await this.#goTo(spelled.row);
    const number = `${spelled.row + 1}`;
    const isOpenBox = this.choices.several && spelled.row < this.choices.optionCount && !row?.input.checked;
    if (this.#digitsTick) row?.input.click();
    else if (spelled.overrun) typing.doubt = fill(words.noSuchRow, spelled.overrun);
    else if (isOpenBox) typing.doubt = fill(words.notTicked, number);
    const startsWithNumber = (/** @type {Row | undefined} */ candidate) => candidate?.name.split(" ")[0] === number;
    const namesake = !startsWithNumber(row) && this.#rows.find(startsWithNumber);
    if (!namesake || typing.doubt) return;
    typing.doubt = fill(words.isRowNumber, number, namesake.data.index + 1);
    this.view.say(typing.doubt);
  }

  /**
   * @param {Row} row
   * @returns {void}
   */
  #pressSpace(row) {
    // In "1 3" the Space only parts two numbers, and must not untick the first.
    if (!this.#digitsTick || !this.view.keyboard.typing.followsDigit) row.input.click();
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
    /** @type {(move: (event: KeyboardEvent) => unknown) => (event: KeyboardEvent) => unknown} */
    const onPurpose = (move) => (event) => {
      this.view.viewed.forget();
      return move(event);
    };
    return {
      up: onPurpose(() => this.#move(-1)),
      down: onPurpose(() => this.#move(1)),
      first: onPurpose(() => this.#goTo(0)),
      last: onPurpose(() => this.#goToLast()),
      goToRow: onPurpose(({ key }) => this.#goToNumbered(key)),
      recommended: onPurpose(() => this.#goToRecommended(row?.data.index ?? -1)),
      optionNote: () => (row?.data.field?.isNote ? row.field?.open() : this.view.say(this.view.form.words.noRowNote)),
      filter: ({ key }) => {
        this.#opener = key;
        this.#openedUnnoticed = this.view.keyboard.typing.attention.unnoticed;
        this.filter.hidden = false;
        this.filter.focus();
      },
      ...(this.tickAll && { tickAll: () => this.tickAll?.toggle() }),
      ...(target === row?.input && { enter: () => row.enter(), tick: () => this.#pressSpace(row) }),
      // With a filter in place, the key that cancels the form only takes the filter away.
      ...(this.filter.value && { cancel: () => this.#goTo(row?.data.index ?? 0) }),
    };
  }
}
