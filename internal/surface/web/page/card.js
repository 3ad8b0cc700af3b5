import { Details } from "./details.js";
import { button, el, rendered } from "./dom.js";
import { Field } from "./field.js";
import { drawMark } from "./round.js";

/** @import { OptionList } from "./options.js" */
/** @import { RankList } from "./rank.js" */
/** @import { RowView } from "./types.js" */

/**
 * What the rows of a list and of a rank share: all there is to read about an option, and its field.
 * @template {HTMLElement} Control
 */
export class Card {
  /**
   * These stand inside the card, once they are asked for on a screen that has no room beside the list.
   * @type {Details | undefined}
   */
  ownDetails;

  /**
   * @param {OptionList | RankList} list
   * @param {RowView} data
   * @param {Control} input This has the focus for the row.
   * @param {HTMLElement} head This is the first line. The name is added to it, and then the badge.
   * @param {string | false} badge
   */
  constructor(list, data, input, head, badge) {
    this.view = list.view;
    this.owner = list;
    this.data = data;
    this.input = input;
    const name = rendered("span", { class: "name" }, data.opensField ? `${data.labelHTML}…` : data.labelHTML);
    this.name = name.textContent;
    head.append(name, badge ? el("span", { class: "badge" }, badge) : "", drawMark(data.changed && "changed") ?? "");
    this.element = el("div", { class: "option" }, head);

    const placeholder = data.opensField ? list.question.placeholder : undefined;
    const leave = () => this.leaveField();
    this.field = data.field && new Field(this.view, data.field, { placeholder, tucked: true, leave, handlers: list.fieldHandlers });
    if (data.field?.isNote) this.element.append(this.#tools(this.name), ...rendered("div", {}, data.pictureHTML).children, this.#about());
    if (this.field) this.element.append(this.field.element);
  }

  /** @returns {void} */
  leaveField() {
    this.input.focus();
  }

  /**
   * @param {string} name
   * @returns {HTMLElement}
   */
  #tools(name) {
    const details = this.data.hasDetails && button("Details", () => this.#openDetails(), { "aria-label": `Details of ${name}` });
    const note = button("Note", () => this.field?.open(), { "aria-label": `Note on ${name}` });
    return el("div", { class: "tools" }, details, note);
  }

  /** @returns {Promise<void>} */
  async #openDetails() {
    if (this.owner.details.standsBeside) {
      this.input.focus({ preventScroll: true });
      await this.owner.details.enter(this.data);
    } else if (this.ownDetails) {
      this.#closeDetails();
    } else {
      this.ownDetails = new Details(this.owner.detailsPath, `Details of ${this.name}`, () => this.#closeDetails());
      this.element.append(this.ownDetails.element);
      await this.ownDetails.enter(this.data);
    }
  }

  /** @returns {void} */
  #closeDetails() {
    this.ownDetails?.element.remove();
    this.ownDetails = undefined;
    this.input.focus();
  }

  /** @returns {HTMLElement} */
  #about() {
    const about = rendered("div", { class: "about prose", id: `about-${this.data.index}` }, this.data.descriptionHTML);
    if (this.data.note) about.append(el("p", {}, el("b", {}, "Note: "), this.data.note));
    this.input.setAttribute("aria-describedby", about.id);
    return about;
  }
}
