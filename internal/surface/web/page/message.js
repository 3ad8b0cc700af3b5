import { button, el } from "./dom.js";
import { Field } from "./field.js";

/** @import { FormView } from "./form.js" */
/** @import { FieldView } from "./types.js" */

/** The message with which a form is sent back from a question. It is out of sight until it is opened or has text. */
export class Message {
  /**
   * @param {FormView} view
   * @param {FieldView} purpose
   * @param {() => unknown} leave
   */
  constructor(view, purpose, leave) {
    this.field = new Field(view, purpose, { tucked: true, leave });
    this.opener = button("Send back…", () => this.open());
    this.send = button("Send back", () => view.do({ op: "return", ...purpose.slot }), { "data-ends": true });
    const hint = el("span", { class: "muted" }, "Your answers so far go with it. Next and Submit do not send it.");
    this.element = el("div", { class: "message" }, this.field.element, el("p", { class: "send-back" }, this.send, hint));
  }

  /** @returns {void} */
  open() {
    this.field.tucked = false;
    this.paint();
    this.field.open();
    this.send.scrollIntoView({ block: "nearest" });
  }

  /** @returns {void} */
  paint() {
    this.field.paint();
    this.element.hidden = this.field.tucked;
    this.opener.hidden = !this.field.tucked;
  }
}
