/** @import { Field } from "./field.js" */

/**
 * Selects a number or a date when the person arrives at its field, so that typing 5 does not make 35 of a 3.
 * Words that are no value would be lost by that, so they are not selected.
 */
export class ValueSelection {
  /**
   * This is the text that the person arrived at, until they type, move the caret or click.
   * @type {string | undefined}
   */
  #untouched;
  /** The field lost the focus only because its window did, so getting it back is no arrival. */
  #waitsForWindow = false;

  /** @param {Field} field */
  constructor(field) {
    this.field = field;
    const { input } = field;
    input.addEventListener("open", () => this.select());
    input.addEventListener("focus", () => this.#waitsForWindow || this.select());
    input.addEventListener("blur", () => {
      this.#waitsForWindow = document.activeElement === input;
    });
    // These come before the field's own listeners, whose save would otherwise pass for a text from elsewhere.
    for (const name of ["keydown", "input"]) input.addEventListener(name, () => this.#touch(), true);
    // The first click or tap only goes into the field. A second one places the caret.
    input.addEventListener("mouseup", (event) => this.#awaitsClick && event.preventDefault());
    input.addEventListener("click", () => {
      if (this.#awaitsClick) this.select();
      this.#touch();
    });
  }

  /** @returns {boolean} */
  get #isReplaceable() {
    const { client, purpose } = this.field;
    return client.state.entries[purpose.slot.question].replaceable;
  }

  /** @returns {boolean} */
  get #awaitsClick() {
    return this.#untouched !== undefined && this.#isReplaceable;
  }

  /** @returns {void} */
  #touch() {
    this.#untouched = undefined;
  }

  /** @returns {void} */
  select() {
    const { input } = this.field;
    if (document.activeElement !== input) return;
    this.#untouched = input.value;
    input.setSelectionRange(this.#isReplaceable ? 0 : input.value.length, input.value.length);
  }

  /**
   * Selects a text that has come from elsewhere, unless the person has begun to type.
   * @returns {void}
   */
  paint() {
    if (this.#untouched !== undefined && this.#untouched !== this.field.input.value) this.select();
  }
}
