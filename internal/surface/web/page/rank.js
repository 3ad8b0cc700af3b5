import { Details } from "./details.js";
import { button, el, fill, isInView, setText } from "./dom.js";
import { Drag } from "./drag.js";
import { isAsked } from "./followups.js";
import { orderOf } from "./foresee.js";
import { isField, isPrintable } from "./keys.js";
import { RankRow } from "./rankrow.js";
import { RepeatedClicks } from "./repeat.js";
import { ORDER_MARK, TypedOrder } from "./typedorder.js";
import { revertTo } from "./undo.js";

/** @import { FormView } from "./form.js" */
/** @import { Choices, Entry, Handlers, Question, Rank, Slot } from "./types.js" */

/** A rank shows this many places at a time. */
const PLACES_SHOWN = 100;

const UNTOUCHED = "This order is not your answer until you move an option or keep it.";
const NO_FILTER = "A rank has no filter on this page. Use the arrows, or the browser's own search.";

/**
 * This is how each rank stood before the recommended order replaced it, by its question. It outlasts a turn of the page.
 * @type {Map<number, Entry>}
 */
const beforeAdvice = new Map();

/** The options of a rank, which are put in order by keys, by dragging and by buttons. To a page it looks like an OptionList. */
export class RankList {
  hasOther = false;
  focusedOther = undefined;
  /**
   * These are the rows that have been drawn, by their options.
   * @type {Map<number, RankRow>}
   */
  #rows = new Map();
  /** This is the option that last had the focus. The places that show are those around it. */
  #current;
  /** The current option is picked up, so that the arrows move it. */
  #holding = false;
  /** This is the order on screen, and when it last changed there. */
  #drawnOrder = "";
  #changedAt = Number.NEGATIVE_INFINITY;
  /** @type {TypedOrder | undefined} */
  #typed;
  #list = el("div", { class: "places", role: "list", "aria-labelledby": "prompt" });
  #standing = el("p", { class: "standing" });
  #announcer = el("p", { class: "spoken", "aria-live": "assertive", "aria-atomic": "true" });
  #keep = button("Keep this order", () => this.#give(this.#order, "This order is now your answer."));
  #undo = button("Undo", () => this.#undoAdvice(), { "aria-label": "Undo taking the recommended order" });
  #earlier = button("Previous places", () => this.#focusPlace(this.#firstPlace - 1));
  #later = button("More places", () => this.#focusPlace(this.#firstPlace + PLACES_SHOWN));

  /**
   * @param {FormView} view
   * @param {Question} question
   * @param {Choices} choices
   * @param {Rank} rank
   * @param {Handlers} fieldHandlers These take further keys in the rows' fields.
   */
  constructor(view, question, choices, rank, fieldHandlers) {
    this.view = view;
    this.question = question;
    this.choices = choices;
    this.rank = rank;
    this.fieldHandlers = fieldHandlers;
    this.#current = this.#order[0];
    this.clicks = new RepeatedClicks(this.#list, view.form.typing.pauseMS);
    this.detailsPath = `${view.client.path}/details?question=${question.question}`;
    this.details = new Details(this.detailsPath, "Details of the option", (option) => this.moveTo(option?.index ?? this.#current));
    const { keys } = view;
    const byKey = `${keys.name("rank", "pickUp")} picks an option up for the arrow keys. A digit puts it in that place, and all the numbers in a row give the whole order.`;
    const how = el("p", { class: "how" }, "Drag an option by its number, or use its arrows. ", el("span", { class: "by-key" }, byKey));
    const advice = rank.advised && button("Take the recommended order", () => this.#takeAdvice());
    const below = el("div", { class: "pager" }, this.#earlier, this.#later, advice, this.#undo, this.#keep);
    const column = el("div", {}, how, this.#list, this.#standing, below, this.#announcer);
    this.element = el("div", { class: "choices rank" }, column, this.details.element);
    this.element.classList.toggle(
      "with-details",
      rank.rows.some((row) => row.hasDetails),
    );
  }

  /** @returns {string[]} */
  get scopes() {
    return this.#holding ? ["holding", "rank"] : ["rank"];
  }

  /** @returns {string} */
  get enterSettles() {
    return !this.#holding && document.activeElement === this.#row(this.#current).input ? "the order as it stands" : "";
  }

  /** @returns {number} */
  get focusedIndex() {
    return this.#current;
  }

  /** @returns {string[]} */
  get labels() {
    return [...this.#rows.values()].map((row) => row.name);
  }

  /** @returns {boolean} */
  get showsAllEntered() {
    return this.#order.length <= PLACES_SHOWN && isInView(this.#list);
  }

  /** @returns {boolean} */
  isInOther() {
    return false;
  }

  /** @returns {boolean} */
  asksForOther() {
    return false;
  }

  /** @returns {Entry} */
  get #entry() {
    return this.view.client.state.entries[this.question.question];
  }

  /** @returns {number[]} */
  get #order() {
    return orderOf(this.question, this.#entry);
  }

  /** @returns {boolean} */
  get #holdsAdvice() {
    return this.#entry.state === "answered" && `${this.#order}` === `${this.rank.advised}`;
  }

  /**
   * Returns why an Enter is ignored while the list has only just appeared, or "".
   * @returns {string}
   */
  get needsGlance() {
    const isGiven = this.#entry.state === "answered";
    return isGiven ? "" : "Enter was ignored, as this order had only just appeared. Pause, then confirm or change it.";
  }

  /** @returns {number} */
  get #place() {
    return this.#order.indexOf(this.#current);
  }

  /** @returns {number} */
  get #firstPlace() {
    return this.#place - (this.#place % PLACES_SHOWN);
  }

  /**
   * @param {number} option
   * @returns {RankRow}
   */
  #row(option) {
    const row = this.#rows.get(option) ?? this.#drawRow(option);
    this.#rows.set(option, row);
    return row;
  }

  /**
   * @param {number} option
   * @returns {RankRow}
   */
  #drawRow(option) {
    const row = new RankRow(this, this.rank.rows[option]);
    row.element.addEventListener("focusin", () => {
      this.#current = option;
    });
    row.input.addEventListener("focus", () => void this.details.show(row.data));
    row.input.addEventListener("blur", () => this.#holding && this.#hold(false));
    // A screen reader presses the grip with a click that counts no presses.
    row.input.addEventListener("click", ({ detail }) => {
      if (detail > 0) return;
      row.input.focus();
      this.#hold(!this.#holding);
    });
    row.head.addEventListener("pointerdown", (event) => this.#press(event, row));
    // The press would otherwise take the focus from the grip, and select text on the way.
    row.head.addEventListener("mousedown", (event) => event.preventDefault());
    row.head.addEventListener("click", ({ target }) => {
      if (target instanceof Element && !target.closest("a, .arrow")) row.input.focus({ preventScroll: true });
    });
    return row;
  }

  /**
   * A mouse drags by the whole first line. A finger drags only by the grip, and scrolls the page anywhere else.
   * @param {PointerEvent} event
   * @param {RankRow} row
   * @returns {void}
   */
  #press(event, row) {
    const onControl = event.target instanceof Element && event.target.closest("a, .arrow");
    const canDrag = event.pointerType === "mouse" ? !onControl : event.target === row.input;
    if (!canDrag || !event.isPrimary || event.button !== 0) return;
    new Drag(event, row.element, (by) => {
      row.input.focus({ preventScroll: true });
      this.#moveBy(by);
    });
  }

  /**
   * Puts the focus on an option, or else on the first. It does not scroll, because the text above is read first.
   * @param {number} [option]
   * @returns {void}
   */
  focus(option) {
    this.moveTo(option ?? this.#order[0], { preventScroll: true });
  }

  /**
   * @param {number} option
   * @param {FocusOptions} [how]
   * @returns {void}
   */
  moveTo(option, how) {
    this.#current = option;
    this.paint();
    this.#row(option).input.focus(how);
  }

  /**
   * @param {number} place
   * @returns {void}
   */
  #focusPlace(place) {
    if (place in this.#order) this.moveTo(this.#order[place]);
  }

  /**
   * @param {Slot} slot
   * @returns {void}
   */
  open(slot) {
    if (slot.kind !== "optionNote") return;
    this.moveTo(slot.option);
    this.#row(slot.option).field?.open();
  }

  /** @returns {void} */
  loadWhatFailed() {
    for (const details of [this.details, ...[...this.#rows.values()].map((row) => row.ownDetails)]) details?.loadIfFailed();
  }

  /** @returns {void} */
  paint() {
    const order = this.#order;
    const first = this.#firstPlace;
    const rows = order.slice(first, first + PLACES_SHOWN).map((option) => this.#row(option));
    for (const [at, row] of rows.entries()) row.paint(first + at, order.length, this.#holding && row.data.index === this.#current);
    this.#arrange(rows.map((row) => row.element));
    if (this.#drawnOrder && this.#drawnOrder !== `${order}`) this.#changedAt = performance.now();
    this.#drawnOrder = `${order}`;

    const { state } = this.#entry;
    const given = this.#holdsAdvice ? "This order is your answer, and the recommended one." : "This order is your answer.";
    const standing = state === "answered" ? given : UNTOUCHED;
    const asked = isAsked(this.view.form, this.view.client.state, this.question.question);
    setText(this.#standing, asked ? standing : "This order is kept, and is not sent.");
    this.element.classList.toggle("given", asked && state === "answered");
    this.#keep.hidden = !asked || state === "answered";
    this.#undo.hidden = !asked || !this.#holdsAdvice || !beforeAdvice.has(this.question.question);
    this.#earlier.hidden = first === 0;
    this.#later.hidden = first + PLACES_SHOWN >= order.length;
  }

  /**
   * The other rows move around the current one, because an element that is moved loses the focus.
   * @param {HTMLElement[]} elements
   * @returns {void}
   */
  #arrange(elements) {
    const children = [...this.#list.children];
    if (children.length === elements.length && children.every((child, at) => child === elements[at])) return;
    const anchor = this.#row(this.#current).element;
    for (const child of children) if (child !== anchor) child.remove();
    if (anchor.parentElement !== this.#list) this.#list.append(anchor);
    anchor.before(...elements.slice(0, elements.indexOf(anchor)));
    anchor.after(...elements.slice(elements.indexOf(anchor) + 1));
  }

  /**
   * Says that the order has yet to be given, where a button would have sent it untouched.
   * @returns {void}
   */
  askForOrder() {
    this.#keep.scrollIntoView({ block: "nearest" });
    this.view.say(UNTOUCHED);
  }

  /**
   * The whole order is sent, so that the answer is what the person saw, also if it is sent twice or another tab has moved an option.
   * @param {number[]} order
   * @param {string} announcement
   * @returns {void}
   */
  #give(order, announcement) {
    const losesFocus = document.activeElement === this.#keep;
    this.view.do({ op: "set", rows: order });
    if (losesFocus) this.focus(this.#current);
    setText(this.#announcer, announcement);
  }

  /**
   * @param {number} place
   * @returns {string}
   */
  #describe(place) {
    return `${this.#row(this.#current).name}, place ${place + 1} of ${this.#order.length}`;
  }

  /**
   * Moves the current option. Putting it where it is already does not make the order an answer.
   * @param {number} by
   * @returns {void}
   */
  #moveBy(by) {
    const from = this.#place;
    const to = Math.min(Math.max(from + by, 0), this.#order.length - 1);
    const order = this.#order.filter((option) => option !== this.#current);
    order.splice(to, 0, this.#current);
    if (to === from) setText(this.#announcer, `${this.#describe(to)}, not moved`);
    else this.#give(order, this.#describe(to));
  }

  /**
   * @param {number} place
   * @returns {void}
   */
  #putByKey(place) {
    const { input } = this.#row(this.#current);
    this.#moveBy(place - this.#place);
    input.focus();
    input.scrollIntoView({ block: "nearest" });
  }

  /**
   * Takes the focus to a place, and with it an option that is held.
   * @param {number} place
   * @returns {void}
   */
  #goTo(place) {
    if (this.#holding) this.#putByKey(place);
    else this.#focusPlace(place);
  }

  /**
   * Moves an option by one of its arrows. After a click the focus is on the row, where Enter commits.
   * @param {RankRow} row
   * @param {number} by
   * @param {boolean} byPointer
   * @returns {void}
   */
  nudge(row, by, byPointer) {
    const arrow = by < 0 ? row.up : row.down;
    const move = () => {
      (byPointer ? row.input : arrow).focus({ preventScroll: true });
      this.#moveBy(by);
      if (!isInView(arrow)) arrow.scrollIntoView({ block: "nearest" });
    };
    if (byPointer) this.clicks.start(arrow, move);
    move();
  }

  /**
   * @param {boolean} holding
   * @returns {void}
   */
  #hold(holding) {
    this.#holding = holding;
    this.#row(this.#current).paint(this.#place, this.#order.length, holding);
    const hint = `picked up. The arrows move it, and ${this.view.keys.name("holding", "putDown")} puts it down.`;
    setText(this.#announcer, `${this.#describe(this.#place)}, ${holding ? hint : "put down"}`);
  }

  /**
   * @param {string} key
   * @returns {void}
   */
  #putAtNumber(key) {
    const spelled = this.view.keyboard.typing.spell(key, this.#order.length);
    if (spelled) this.#putByKey(spelled.row);
  }

  /**
   * Follows the numbers that are typed. It reports whether a key is part of several, which `showTypedOrder` then acts on.
   * @param {KeyboardEvent} event
   * @param {number} now
   * @returns {boolean}
   */
  typesOrder(event, now) {
    const isHeard = !isField(event.target) && !document.querySelector("dialog[open]");
    const key = isPrintable(event) ? event.key.normalize("NFKC") : "";
    const isDigit = key !== "" && this.view.keys.digit(event.key) >= 0;
    const erases = event.key === "Backspace";
    const belongs = isHeard && (isDigit || erases || ORDER_MARK.test(key));
    // Backspace can come at any time, since the person first has to read what the numbers did.
    if (!belongs || !this.#typed?.text || (!erases && this.#typed.isOver(now))) this.forgetTypedOrder();
    if (belongs && isDigit && (!this.#typed || this.#typed.isWhole)) {
      // A digit straight after a whole order may be a slip, so it moves nothing by itself.
      const mayBeSlip = this.#typed !== undefined && now - this.#typed.last < this.view.form.quietMS;
      this.#typed = this.#newOrder();
      this.#typed.several = mayBeSlip;
    }
    if (!this.#typed) return false;
    this.#typed.last = now;
    if (erases) this.#typed.erase();
    else this.#typed.add(key);
    return this.#typed.several;
  }

  /**
   * Reports whether a paste is a whole order, which `showTypedOrder` then gives.
   * @param {string} text
   * @returns {boolean}
   */
  pastesOrder(text) {
    const pasted = this.#newOrder();
    pasted.text = text.normalize("NFKC").replaceAll(/\s+/g, " ");
    pasted.last = this.view.keyboard.ahead.pressedAt;
    pasted.several = true;
    this.#typed = pasted.isWhole && !document.querySelector("dialog[open]") ? pasted : undefined;
    return this.#typed !== undefined;
  }

  /** @returns {TypedOrder} */
  #newOrder() {
    return new TypedOrder(this.view.form.typing, { shown: this.#order, entry: this.#entry, option: this.#current });
  }

  /** @returns {void} */
  forgetTypedOrder() {
    this.#typed = undefined;
  }

  /**
   * Gives the order that the numbers name, or else brings back the one before them. It returns why Enter should wait, or "".
   * @returns {string}
   */
  showTypedOrder() {
    if (!this.#typed) return "";
    const { isWhole, rows, places, text, before } = this.#typed;
    // A space between the numbers has picked the option up.
    this.#holding = false;
    if (isWhole) {
      this.view.say(`"${text.trim()}" is taken as the whole order. Backspace takes that back.`);
      this.#give(rows, `The order is ${rows.map((option) => this.#row(option).name).join(", ")}.`);
      this.moveTo(rows[0]);
      this.view.mayBeUnmeant = false;
      return "";
    }
    const doubt =
      places.length === 1 && rows.length === 0
        ? `${fill(this.view.form.words.noSuchPlace, places[0])} Nothing has moved.`
        : `"${text.trim()}" moved nothing. For an order, type all ${before.shown.length} numbers, first to last.`;
    if (text) this.view.say(doubt);
    this.view.mayBeUnmeant = true;
    this.#goBackTo(before.entry, before.option);
    return text ? doubt : "";
  }

  /**
   * @param {Entry} entry
   * @param {number} option
   * @returns {void}
   */
  #goBackTo(entry, option) {
    this.view.do(revertTo(entry));
    this.moveTo(option);
    this.sayTakenBack();
  }

  /** @returns {void} */
  sayTakenBack() {
    setText(this.#announcer, `Taken back. ${this.#describe(this.#place)}. ${this.#standing.textContent}`);
  }

  /** @returns {void} */
  #undoAdvice() {
    const entry = beforeAdvice.get(this.question.question);
    beforeAdvice.delete(this.question.question);
    if (entry) this.#goBackTo(entry, orderOf(this.question, entry)[0]);
  }

  /** @returns {void} */
  #takeAdvice() {
    const { advised } = this.rank;
    if (!advised) {
      this.view.say(this.view.form.words.noOrderRecommended);
      return;
    }
    if (!this.#holdsAdvice) beforeAdvice.set(this.question.question, this.#entry);
    this.#give(advised, "The recommended order is taken.");
    this.moveTo(advised[0]);
  }

  /**
   * A form of one question goes to its review unless the whole order has stood in view for a moment.
   * @returns {void}
   */
  #commit() {
    const { input } = this.#row(this.#current);
    const wasSeen = this.showsAllEntered && this.view.keyboard.ahead.pressedAt - this.#changedAt >= this.view.form.quietMS;
    if (isInView(input)) this.view.do({ op: "commit", keepOpen: !wasSeen });
    else input.scrollIntoView({ block: "center" });
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Handlers}
   */
  handlers(target) {
    const row = this.#row(this.#current);
    return {
      up: () => this.#goTo(this.#place - 1),
      down: () => this.#goTo(this.#place + 1),
      first: () => this.#goTo(0),
      last: () => this.#goTo(this.#order.length - 1),
      place: ({ key }) => this.#putAtNumber(key),
      takeOrder: () => this.#takeAdvice(),
      filter: () => this.view.say(NO_FILTER),
      optionNote: () => row.field?.open(),
      putDown: () => this.#hold(false),
      ...(target === row.input && { enter: () => this.#commit(), pickUp: () => this.#hold(true) }),
    };
  }
}
