import { Card } from "./card.js";
import { el, isInView } from "./dom.js";
import { blank } from "./foresee.js";

/** @import { OptionList } from "./options.js" */
/** @import { RowView } from "./types.js" */

/**
 * One row of a list, with its tick.
 * @extends {Card<HTMLInputElement>}
 */
export class Row extends Card {
  /**
   * @param {OptionList} list
   * @param {RowView} data
   */
  constructor(list, data) {
    const input = el("input", { type: list.choices.several ? "checkbox" : "radio", name: "choice" });
    const label = el("label", {}, input, el("span", { class: "number" }, `${data.index + 1}`));
    super(list, data, input, label, data.recommended && "Recommended");
    this.list = list;
    this.input.addEventListener("click", () => this.#tick());
    this.element.addEventListener("click", (event) => this.#clickCard(event));
    for (const type of data.opensField ? ["open", "input"] : []) {
      this.field?.input.addEventListener(type, () => list.wantOther(blank(this.field?.input.value)));
    }
  }

  /** @returns {void} */
  leaveField() {
    this.list.wantOther(false);
    super.leaveField();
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

  /** @returns {void} */
  #tick() {
    const on = this.input.checked;
    this.view.viewed.forget();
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
    } else if (this.list.choices.several ? !this.list.asksForOther() : !this.view.viewed.holdsEnter(this)) {
      this.list.wantOther(false);
      this.view.do({ op: "enter", row: this.data.index, keepOpen });
    }
  }
}
