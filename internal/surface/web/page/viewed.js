/** @import { FormView } from "./form.js" */
/** @import { Row } from "./row.js" */
/** @import { Position } from "./types.js" */

/** After a picture was enlarged, Enter on a radio may mean the option that was looked at, the chosen one or the focused one. */
export class Viewed {
  /**
   * The person enlarged a picture during this visit to a page, and has not moved or chosen since.
   * @type {Position | undefined}
   */
  #at;
  /**
   * This is the last option whose picture they saw.
   * @type {{index: number, name: string} | undefined}
   */
  #option;

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * @param {HTMLElement} frame This picture was the last to be shown. It may be no option's.
   * @returns {void}
   */
  note(frame) {
    const { at, page } = this.view;
    const row = page?.list && "rowAround" in page.list ? page.list.rowAround(frame) : undefined;
    if (at !== this.#at) this.forget();
    if (row) this.#option = { index: row.data.index, name: row.name };
    this.#at = at;
  }

  /** @returns {void} */
  forget() {
    this.#at = undefined;
    this.#option = undefined;
  }

  /**
   * Reports whether an Enter on a radio is unclear, and has then said what the next one does.
   * @param {Row} row
   * @returns {boolean}
   */
  holdsEnter(row) {
    const doubt = this.#at === this.view.at && this.#doubtAbout(row.data.index);
    this.forget();
    if (!doubt) return false;
    const notice = `${doubt} Press Enter again to ${this.view.whatEnterDoes()}.`;
    this.view.say(notice);
    this.view.keyboard.glance.start(notice);
    return true;
  }

  /**
   * Returns why the person may mean another row than this, or "".
   * @param {number} index
   * @returns {string}
   */
  #doubtAbout(index) {
    if (this.#option && this.#option.index !== index) return `You last looked at "${this.#option.name}".`;
    const { chosen } = this.view.client.state.entries[this.view.at.page];
    return chosen.some((other) => other !== index) ? "Another option is chosen." : "";
  }
}
