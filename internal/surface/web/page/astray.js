import { isCtrlA, isPrintable, typedOn } from "./keys.js";

/** @import { FormView } from "./form.js" */

/** A notice quotes this much of the end of the text. */
const SHOWN_LENGTH = 60;

/** @type {(event: KeyboardEvent) => boolean} */
const erases = (event) => event.key === "Backspace" || event.key === "Delete" || isCtrlA(event);

/**
 * Keys that follow an action which did not lead where the person thought. They were meant for another question than the one
 * in view, so they do nothing until the keyboard has rested. Their text is kept like a sentence typed outside a field.
 */
export class Astray {
  #until = 0;
  #reason = "";
  #text = "";
  #mendable = false;

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * @param {string} reason
   * @param {{mendable?: boolean}} [options] With `mendable`, a person who starts by erasing has seen the refusal, and may go on.
   * @returns {void}
   */
  start(reason, { mendable = false } = {}) {
    this.stop();
    this.view.keyboard.typing.reset();
    this.#until = performance.now() + this.view.form.quietMS;
    this.#reason = reason;
    this.#mendable = mendable;
    this.view.say(reason);
  }

  /** @returns {boolean} */
  get isOn() {
    return performance.now() < this.#until;
  }

  /** @returns {void} */
  stop() {
    if (this.#text) this.view.keyboard.typing.loose.keep();
    this.#text = "";
    this.#until = 0;
  }

  /**
   * Reports whether a key has gone astray, and has then kept its text.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  takes(event) {
    const { ahead, typing } = this.view.keyboard;
    const mends = this.#mendable && !this.#text.trim() && erases(event);
    if (mends || performance.now() >= this.#until) this.stop();
    const browsersOwn = (event.ctrlKey || event.metaKey) && !isCtrlA(event) && !isPrintable(event);
    if (this.#until === 0 || browsersOwn) return false;
    this.#until = performance.now() + this.view.form.quietMS;
    this.#text = typedOn(this.#text, event) + ahead.pasted;
    typing.loose.follow(this.#text);
    const text = this.#text.trim();
    const quoted = text.length > SHOWN_LENGTH ? `…${text.slice(-SHOWN_LENGTH)}` : text;
    this.view.say(text ? `${this.#reason} You went on to type "${quoted}", which is in no answer.` : this.#reason);
    return true;
  }
}
