/** @import { FormView } from "./form.js" */

/**
 * Keeps a doubled Enter from confirming a page that has only just appeared. Enter is ignored until it has rested, or
 * until another key or a click shows that the person is at work on that page.
 */
export class Glance {
  #until = 0;
  #reason = "";

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * @param {string} reason This is said of an Enter that is ignored. With "", none is.
   * @returns {void}
   */
  start(reason) {
    this.#reason = reason;
    this.#until = performance.now() + this.view.form.quietMS;
  }

  /** @returns {void} */
  stop() {
    this.#reason = "";
  }

  /**
   * Reports whether a key is ignored. One that was typed ahead counts from when it was pressed.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  ignores(event) {
    if (event.key !== "Enter" || this.view.keyboard.ahead.pressedAt >= this.#until) this.stop();
    if (!this.#reason) return false;
    this.start(this.#reason);
    this.view.say(this.#reason);
    return true;
  }
}
