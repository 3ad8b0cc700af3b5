// A tab that opens by itself may get keys that were meant for another program. Its form counts as unnoticed until a key
// picks or writes an answer, or moves the focus.

import { isPrintable, isWritingField } from "./keys.js";

/** @import { FormView } from "./form.js" */

/** These commands say which answer the person wants. */
const PICKS = ["goToRow", "recommended", "takeEarlier", "place", "takeOrder"];

export class Attention {
  /** This is where the focus was when the first key came. */
  #firstPlace = "";

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
    this.unnoticed = view.form.openedByItself;
  }

  /**
   * Takes note of where the keys so far have left the focus.
   * @returns {void}
   */
  watchFocus() {
    const place = `${this.view.at.page} ${this.view.page?.list?.focusedIndex}`;
    this.#firstPlace ||= place;
    if (place !== this.#firstPlace) this.unnoticed = false;
  }

  /**
   * Takes note of a key that is no part of a stray sentence. Space in a radio says nothing, since it takes the row that
   * Enter would take anyway.
   * @param {KeyboardEvent} event
   * @param {string} command
   * @returns {void}
   */
  watchKey(event, command) {
    // A letter that the settings have made a command may be a reply to another program, so its move does not count.
    if (!isWritingField(event.target) && this.view.form.typing.newLetters.includes(event.key)) {
      this.#firstPlace = "";
      return;
    }
    const ticks = (command === "tick" || command === "tickAll") && this.view.page?.list?.choices.several;
    // A text such as "/clear" may be meant for an agent.
    const field = /** @type {HTMLInputElement} */ (event.target);
    const isSlashCommand = (field.value || event.key).startsWith("/");
    const writes = isPrintable(event) ? event.key !== " " && !isSlashCommand : command === "takeEarlier";
    const moves = this.view.page?.scopes.includes("holding") && ["up", "down", "first", "last"].includes(command);
    const answers = isWritingField(event.target) ? writes : ticks || moves || PICKS.includes(command);
    if (answers) this.unnoticed = false;
  }
}
