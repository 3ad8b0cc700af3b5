import { Details } from "./details.js";
import { button, el, isInView, rendered } from "./dom.js";
import { Field } from "./field.js";
import { blank } from "./foresee.js";
import { drawMark } from "./round.js";

/** @import { OptionList } from "./options.js" */
/** @import { RowView } from "./types.js" */

/** One row of a list: its tick, what there is to read about it, and its field. */
export class Row {
  /**
   * These stand inside the card, once they are asked for on a screen that has no room beside the list.
   * @type {Details | undefined}
   */
  ownDetails;

  /**
   * @param {OptionList} list
   * @param {RowView} data
   */
  constructor(list, data) {
    this.view = list.view;
    this.list = list;
    this.data = data;
    this.input = el("input", { type: list.choices.several ? "checkbox" : "radio", name: "choice" });
    this.input.addEventListener("click", () => this.#tick());
    const name = rendered("span", { class: "name" }, data.opensField ? `${data.labelHTML}…` : data.labelHTML);
    const badge = data.recommended && el("span", { class: "badge" }, "Recommended");
    const number = el("span", { class: "number" }, `${data.index + 1}`);
    const label = el("label", {}, this.input, number, name, badge, drawMark(data.changed && "changed"));
    this.name = name.textContent;
    this.element = el("div", { class: "option" }, label);
    this.element.addEventListener("click", (event) => this.#clickCard(event));

    const placeholder = data.opensField ? list.question.placeholder : undefined;
    const leave = () => {
      list.wantOther(false);
      this.input.focus();
    };
    this.field = data.field && new Field(this.view, data.field, { placeholder, tucked: true, leave, handlers: list.fieldHandlers });
    if (data.field?.isNote) this.element.append(this.#tools(name.textContent), this.#about());
    if (this.field) this.element.append(this.field.element);
    for (const type of data.opensField ? ["open", "input"] : []) {
      this.field?.input.addEventListener(type, () => list.wantOther(blank(this.field?.input.value)));
    }
  }

  /**
   * The whole card chooses, but for its own controls, and unless the person was selecting its text.
   * @param {MouseEvent} event
   * @returns {void}
   */
  #clickCard({ target, detail }) {
    const onControl = target instanceof Element && target.closest("a, button, label, .field, .details");
    const draggedOverText = detail === 1 && !getSelection()?.isCollapsed;
    if (onControl || draggedOverText) return;
    this.input.focus({ preventScroll: true });
    this.input.click();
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
    if (this.list.details.standsBeside) {
      this.input.focus({ preventScroll: true });
      await this.list.details.enter(this.data);
    } else if (this.ownDetails) {
      this.#closeDetails();
    } else {
      this.ownDetails = new Details(this.list.detailsPath, `Details of ${this.name}`, () => this.#closeDetails());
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

  /** @returns {void} */
  #tick() {
    const on = this.input.checked;
    if (this.data.opensField && blank(this.field?.input.value)) {
      // Other is chosen by writing in it.
      if (on) this.field?.open();
      else this.list.wantOther(false);
      return;
    }
    this.view.do({ op: "tick", row: this.data.index, on });
    if (!this.list.choices.several) this.list.wantOther(false);
  }

  /**
   * Reports whether Enter opens the row's field. It does not on an Other that the person has unticked, which it would tick again.
   * @returns {boolean}
   */
  get enterOpens() {
    return this.data.opensField && (!this.list.choices.several || this.input.checked || blank(this.field?.input.value));
  }

  /**
   * @param {boolean} [keepOpen] A form of one question goes to its review, and does not end.
   * @returns {void}
   */
  enter(keepOpen = false) {
    if (!isInView(this.input)) {
      // A row that is out of view is only scrolled to, so that nothing unseen is chosen.
      this.input.scrollIntoView({ block: "center" });
    } else if (this.enterOpens) {
      this.field?.open();
    } else if (!this.list.choices.several || !this.list.asksForOther()) {
      this.list.wantOther(false);
      this.view.do({ op: "enter", row: this.data.index, keepOpen });
    }
  }
}
