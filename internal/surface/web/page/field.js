import { el } from "./dom.js";

/** @import { Client } from "./client.js" */
/** @import { Slot } from "./types.js" */

/** A text field that saves as the person types. */
export class Field {
  /**
   * @param {Client} client
   * @param {Slot} slot
   * @param {{label: string, placeholder?: string, tucked?: boolean, commit: () => unknown, leave: () => unknown}} options
   *   A tucked field shows only while it has text or the focus.
   */
  constructor(client, slot, options) {
    this.client = client;
    this.slot = slot;
    this.tucked = options.tucked ?? false;
    this.input = el("textarea", { rows: slot.kind === "text" ? "4" : "2", placeholder: options.placeholder });
    this.element = el("label", { class: "field" }, el("span", {}, options.label), this.input);
    this.input.addEventListener("input", () => client.act({ op: "write", ...slot, text: this.input.value }));
    this.input.addEventListener("keydown", (event) => {
      // Enter and Esc belong to an input method while it composes; Safari marks them only by the code.
      if (event.isComposing || event.keyCode === 229) return;
      if (event.key === "Escape") options.leave();
      else if (event.key !== "Enter" || event.shiftKey) return;
      else if (event.altKey) document.execCommand("insertText", false, "\n");
      else if (!event.repeat) options.commit();
      event.preventDefault();
    });
    this.paint();
  }

  /** @returns {void} */
  paint() {
    const text = this.client.read(this.slot);
    if (this.input.value !== text) this.input.value = text;
    if (text) this.tucked = false;
    this.element.hidden = this.tucked;
  }

  /**
   * @param {FocusOptions} [how]
   * @returns {void}
   */
  open(how) {
    this.tucked = false;
    this.paint();
    this.input.focus(how);
  }
}
