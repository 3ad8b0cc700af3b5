import { call } from "./api.js";
import { el, rendered } from "./dom.js";
import { released } from "./pointer.js";

/** @import { RowView } from "./types.js" */

/** The panel beside or below a list, with the details of one option. */
export class Details {
  /** @type {RowView | undefined} */
  #option;
  element = el("section", { class: "details", "aria-label": "Details of the option", hidden: true });

  /** @param {string} path This gives the details of the question's options. */
  constructor(path) {
    this.path = path;
  }

  /**
   * @param {RowView} option
   * @returns {Promise<void>}
   */
  async reveal(option) {
    await this.show(option);
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {RowView | undefined} option
   * @returns {Promise<void>}
   */
  async show(option) {
    if (option === this.#option) return;
    this.#option = option;
    const reply = option?.hasDetails && (await call(`${this.path}&option=${option.index}`).catch(() => undefined));
    // The press that moved the focus may be half of a click, and a panel that shrinks would move its target.
    await released();
    if (option !== this.#option) return;
    this.element.hidden = !reply;
    if (!option || !reply) return;
    this.element.replaceChildren(rendered("h3", {}, option.labelHTML), rendered("div", { class: "prose" }, reply.detailsHTML));
  }
}
