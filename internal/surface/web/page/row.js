import { button, el, rendered } from "./dom.js";
import { Field } from "./field.js";

/** @import { OptionList } from "./options.js" */
/** @import { RowView } from "./types.js" */

/** One row of a list: its tick, what there is to read about it, and its field. */
export class Row {
  /**
   * @param {OptionList} list
   * @param {RowView} data
   */
  constructor(list, data) {
    this.view = list.view;
    this.data = data;
    this.input = el("input", { type: list.choices.several ? "checkbox" : "radio", name: "choice" });
    this.input.addEventListener("click", () => this.#tick(list));
    const name = rendered("span", { class: "name" }, data.opensField ? `${data.labelHTML}…` : data.labelHTML);
    const badge = data.recommended && el("span", { class: "badge" }, "Recommended");
    const label = el("label", {}, this.input, el("span", { class: "number" }, `${data.index + 1}`), name, badge);
    this.element = el("div", { class: "option" }, label);

    const placeholder = data.opensField ? list.question.placeholder : undefined;
    const leave = () => this.input.focus();
    this.field = data.field && new Field(this.view, data.field, { placeholder, tucked: true, leave, handlers: list.fieldHandlers });
    if (data.field?.isNote) this.element.append(this.#tools(list, name.textContent), this.#about());
    if (this.field) this.element.append(this.field.element);
  }

  /**
   * @param {OptionList} list
   * @param {string} name
   * @returns {HTMLElement}
   */
  #tools(list, name) {
    const details = this.data.hasDetails && button("Details", () => list.revealDetails(this.data), { "aria-label": `Details of ${name}` });
    const note = button("Note", () => this.field?.open(), { "aria-label": `Note on ${name}` });
    return el("div", { class: "tools" }, details, note);
  }

  /** @returns {HTMLElement} */
  #about() {
    const about = rendered("div", { class: "about prose", id: `about-${this.data.index}` }, this.data.descriptionHTML);
    if (this.data.note) about.append(el("p", {}, el("b", {}, "Note: "), this.data.note));
    about.addEventListener("click", (event) => {
      if (!(event.target instanceof HTMLAnchorElement)) this.input.focus();
    });
    this.input.setAttribute("aria-describedby", about.id);
    return about;
  }

  /**
   * @param {OptionList} list
   * @returns {void}
   */
  #tick(list) {
    if (this.data.opensField && !this.field?.input.value) {
      // The field opens without waiting for the server, so that the next key is typed into it.
      this.field?.open();
      list.paint();
      return;
    }
    void this.view.do({ op: "tick", row: this.data.index, on: this.input.checked });
  }

  /** @returns {void} */
  enter() {
    const { top, bottom } = this.input.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) {
      // A row that is out of view is only scrolled to, so that nothing unseen is chosen.
      this.input.scrollIntoView({ block: "center" });
    } else if (this.data.opensField) {
      this.field?.open();
    } else {
      // The choice shows at once, as a click's does, also while the server is away.
      if (this.input.type === "radio") this.input.checked = true;
      void this.view.do({ op: "enter", row: this.data.index });
    }
  }
}
