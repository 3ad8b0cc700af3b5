import { AS_TYPED, button, el, insertText, onOneLine, rendered } from "./dom.js";
import { isTouch } from "./screen.js";

/** @import { FormView } from "./form.js" */
/** @import { FieldView, Handlers } from "./types.js" */

/** A text field that saves as the person types. */
export class Field {
  #caption = el("span", {});
  /** The text that is being replaced is to be kept as another version. */
  #keepsOld = false;

  /**
   * @param {FormView} view
   * @param {FieldView} purpose
   * @param {{placeholder?: string, tucked?: boolean, oneLine?: boolean, leave: () => unknown, handlers?: Handlers}} options
   *   A tucked field stays hidden until it has text or is opened. The handlers take further keys.
   */
  constructor(view, purpose, options) {
    this.view = view;
    this.client = view.client;
    this.purpose = purpose;
    this.tucked = options.tucked ?? false;
    const { placeholder, oneLine = false } = options;
    this.oneLine = oneLine;
    // A field of the type number or date, and a phone's number pad, would swallow much of what people type.
    this.input = oneLine
      ? el("input", { type: "text", placeholder, ...AS_TYPED, enterkeyhint: "go" })
      : el("textarea", { rows: this.tucked ? "2" : "4", placeholder });
    this.paste = button("Paste what you typed", () => this.#pasteStray(), { hidden: true });
    this.element = el("div", { class: "field" }, el("label", {}, this.#caption, this.input), this.paste);
    const enter = () => (this.purpose.isNote ? options.leave() : view.do({ op: "enterField", ...this.purpose.slot }));
    const handlers = {
      close: options.leave,
      newLine: () => oneLine || document.execCommand("insertText", false, "\n"),
      // An on-screen keyboard has no other key for a new line, so there Enter is left to the browser.
      ...((oneLine || !isTouch()) && { enter }),
    };
    this.input.addEventListener("input", () =>
      view.do({ op: "write", ...this.purpose.slot, text: this.input.value, keepsOld: this.#keepsOld }),
    );
    /** @type {HTMLElement} */ (this.input).addEventListener("keydown", (event) =>
      view.keys.dispatch(event, ["field", "anywhere"], { ...options.handlers, ...handlers }),
    );
    this.useFor(purpose);
  }

  /**
   * Gives the field its caption and its slot.
   * @param {FieldView} purpose
   * @returns {void}
   */
  useFor(purpose) {
    this.purpose = purpose;
    this.#caption.replaceChildren(rendered("span", {}, purpose.captionHTML));
    this.paint();
  }

  /** @returns {void} */
  paint() {
    const written = this.client.read(this.purpose.slot);
    const text = this.oneLine ? onOneLine(written) : written;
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
    this.paste.hidden = !this.view.keyboard.typing.loose.last;
    this.input.focus(how);
    this.input.dispatchEvent(new Event("open"));
  }

  /**
   * Types a value over the whole text. A text that was no value is kept as another version.
   * @param {string} text
   * @returns {void}
   */
  replace(text) {
    this.open();
    this.input.select();
    this.#keepsOld = true;
    insertText(text);
    this.#keepsOld = false;
  }

  /**
   * Opens the field and types at the end of its text, or over a number or a date that opening it has selected.
   * @param {string} text
   * @returns {void}
   */
  type(text) {
    this.open();
    if (!this.oneLine) this.input.setSelectionRange(this.input.value.length, this.input.value.length);
    insertText(text);
  }

  /** @returns {void} */
  #pasteStray() {
    const { typing } = this.view.keyboard;
    const text = typing.loose.last;
    typing.loose.last = "";
    this.type(text);
  }
}
