import { call } from "./api.js";
import { el, rendered } from "./dom.js";
import { released } from "./pointer.js";

/** @import { RowView } from "./types.js" */

/** A panel with the details of one option. It stands beside or below a list, or inside the option's own card. */
export class Details {
  /** @type {RowView | undefined} */
  #option;
  #failed = false;
  /** This resolves once the details that were asked for last are shown. */
  #shown = Promise.resolve();

  /**
   * @param {string} path This gives the details of the question's options.
   * @param {string} name
   * @param {(option: RowView | undefined) => unknown} leave This takes the focus back to the list.
   */
  constructor(path, name, leave) {
    this.path = path;
    this.element = el("section", { class: "details", "aria-label": name, tabindex: "0", hidden: true });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      leave(this.#option);
    });
  }

  /** @returns {boolean} */
  get standsBeside() {
    return getComputedStyle(this.element).position === "sticky";
  }

  /**
   * Shows an option's details, and gives the keyboard to the part of them that scrolls.
   * @param {RowView} option
   * @returns {Promise<void>}
   */
  async enter(option) {
    await this.show(option);
    const overflows = (/** @type {Element} */ part) => part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight;
    const scroller = [...this.element.querySelectorAll("pre"), ...this.element.querySelectorAll("table")].find(overflows) ?? this.element;
    /** @type {HTMLElement} */ (scroller).focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {RowView | undefined} option
   * @returns {Promise<void>}
   */
  show(option) {
    if (option !== this.#option) this.#shown = this.#load(option);
    return this.#shown;
  }

  /** @returns {void} */
  loadIfFailed() {
    if (this.#failed) this.#shown = this.#load(this.#option);
  }

  /**
   * @param {RowView | undefined} option
   * @returns {Promise<void>}
   */
  async #load(option) {
    this.#option = option;
    this.#failed = false;
    const reply = option?.hasDetails && (await call(`${this.path}&option=${option.index}`).catch(() => undefined));
    // The press that moved the focus may be half of a click, and a panel that shrinks would move its target.
    await released();
    if (option !== this.#option) return;
    this.element.hidden = !option?.hasDetails;
    if (!option?.hasDetails) return;
    this.#failed = !reply;
    const body = reply
      ? rendered("div", { class: "prose" }, reply.detailsHTML)
      : el("p", { class: "muted" }, "The details could not be loaded. They appear when the server is back.");
    this.element.replaceChildren(rendered("h3", {}, option.labelHTML), body);
    this.element.scrollTop = 0;
  }
}
