import { isField } from "./keys.js";
import { Checkpoint } from "./undo.js";

/** @import { FormView } from "./form.js" */
/** @import { Action } from "./types.js" */

/** @typedef {{doubt: string, unnoticed: boolean}} Wariness This is why the next Enter would not have acted. */

/**
 * How things stood before a digit of a row's number, so that Backspace can take it back.
 * @typedef {{number: string, wariness: Wariness, row: number | undefined, focused: Element | null, entered: Checkpoint}} BeforeDigit
 */

/** Backspace takes these commands back. They are those of the digits, and the one that replaces a whole order. */
const ERASABLE = ["goToRow", "place", "takeOrder"];

/** The number of a row, while its digits are being typed. */
export class RowNumber {
  /** The last keys spelled this, and at this time. */
  #number = "";
  #numberAt = 0;
  /**
   * There is one for each digit that Backspace can take back.
   * @type {BeforeDigit[]}
   */
  #digits = [];
  /** The key that is being handled came after these digits. */
  earlier = "";

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
  }

  /** @returns {void} */
  forget() {
    this.#number = "";
    this.#digits = [];
  }

  /**
   * Notes an action that the last digit has caused.
   * @param {Action} action
   * @returns {void}
   */
  note(action) {
    this.#digits.at(-1)?.entered.note(action);
  }

  /**
   * Comes before a key acts. Only digits with no other key after them can be taken back.
   * @param {KeyboardEvent} event
   * @param {string} command
   * @param {number} now
   * @param {Wariness} wariness
   * @returns {void}
   */
  track(event, command, now, wariness) {
    this.earlier = now - this.#numberAt < this.view.form.typing.pauseMS ? this.#number : "";
    this.#number = "";
    if (!ERASABLE.includes(command) || isField(event.target)) {
      this.#digits = [];
      return;
    }
    this.#digits.push({
      number: this.earlier,
      wariness,
      row: this.view.page?.list?.focusedIndex,
      focused: document.activeElement,
      entered: new Checkpoint(this.view),
    });
  }

  /**
   * Takes back the last digit, if there is one, and returns the wariness from before it.
   * @param {number} now
   * @returns {Wariness | undefined}
   */
  erase(now) {
    const before = this.#digits.pop();
    if (!before) return undefined;
    before.entered.restore();
    if (before.row !== undefined) void this.view.page?.list?.moveTo(before.row);
    else if (before.focused instanceof HTMLElement) before.focused.focus();
    this.view.page?.rank?.sayTakenBack();
    this.#number = before.number;
    this.#numberAt = now;
    return before.wariness;
  }

  /**
   * Reports whether a key came straight after a digit.
   * @param {number} now
   * @returns {boolean}
   */
  isRushed(now) {
    return this.earlier !== "" && now - this.#numberAt < this.view.form.quietMS;
  }

  /**
   * Adds a digit, and returns the row among `count` rows, if there is one. A digit that makes no row with
   * those before it starts a new number, and `overrun` is then all the digits together.
   * @param {string} key
   * @param {number} count
   * @param {number} now
   * @returns {{row: number, overrun: string} | undefined}
   */
  spell(key, count, now) {
    const digit = `${this.view.keys.digit(key)}`;
    const together = this.earlier + digit;
    const overrun = this.earlier !== "" && Number(together) > count ? together : "";
    this.#number = overrun ? digit : together;
    this.#numberAt = now;
    const row = Number(this.#number) - 1;
    return row >= 0 && row < count ? { row, overrun } : undefined;
  }
}
