// In a rank, one number moves the focused option. Several in a row, such as "3 1 2", can hardly mean several moves of one
// option. As in the wizard, they are taken as the whole order, and move nothing until they are one.

/** @import { Entry, TypingRules } from "./types.js" */

/** One of these can stand between the numbers of an order, and after the last. */
export const ORDER_MARK = /[ ,;.>、。→-]/;

/** The numbers that were typed in a rank since the last other key. */
export class TypedOrder {
  text = "";
  /** This is when the latest key came. */
  last = 0;
  /** The keys have been more than one place, so they move no single option. */
  several = false;

  /**
   * @param {TypingRules} rules
   * @param {{shown: number[], entry: Entry, option: number}} before This is how the rank stood at the first key.
   */
  constructor(rules, before) {
    this.rules = rules;
    this.before = before;
  }

  /** @returns {boolean} */
  get #digitsStandAlone() {
    return this.before.shown.length <= this.rules.maxRowsForOneDigit;
  }

  /** @returns {string[]} */
  get places() {
    const words = this.text.split(ORDER_MARK).filter(Boolean);
    return this.#digitsStandAlone ? [...words.join("")] : words;
  }

  /**
   * Returns the options that were named, or none if a number is repeated or is no place.
   * @returns {number[]}
   */
  get rows() {
    const rows = this.places.map((place) => this.before.shown[Number(place) - 1]);
    const isSound = rows.every((row) => row !== undefined) && new Set(rows).size === rows.length;
    return isSound ? rows : [];
  }

  /** @returns {boolean} */
  get isWhole() {
    return this.rows.length === this.before.shown.length;
  }

  /**
   * Spaces may follow one place, since Space also picks an option up.
   * @param {string} key
   * @returns {void}
   */
  add(key) {
    const isFirst = this.text === "";
    this.text += key;
    const isOnePlace = this.rows.length === 1 && !ORDER_MARK.test(this.text.trim());
    this.several ||= !isFirst && !isOnePlace;
  }

  /**
   * Takes back a whole order at once, and any other key by key.
   * @returns {void}
   */
  erase() {
    this.text = this.isWhole ? "" : this.text.slice(0, -1);
  }

  /**
   * It waits longer for the next key while that could still lead to a whole order.
   * @param {number} now
   * @returns {boolean}
   */
  isOver(now) {
    const nextStandsAlone = this.#digitsStandAlone || ORDER_MARK.test(this.text.slice(-1));
    const mayGoOn = nextStandsAlone && this.rows.length > 0 && !this.isWhole;
    return now - this.last >= (mayGoOn ? this.rules.longPauseMS : this.rules.pauseMS);
  }
}
