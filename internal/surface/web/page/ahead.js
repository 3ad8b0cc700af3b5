import { insertText } from "./dom.js";
import { isCtrlA, isField, isPrintable } from "./keys.js";

/** @typedef {{key: string, code: string, shiftKey: boolean, altKey: boolean, ctrlKey?: boolean, text: string, at: number}} Held */

/**
 * Does for a replayed key what the browser does for a real one.
 * @param {Held} held
 * @param {Element} target
 * @returns {void}
 */
function actAsBrowser({ key, text, shiftKey, ctrlKey }, target) {
  if (key === "Tab") {
    const controls = document.querySelectorAll(":is(a, button, input, textarea, summary):not([tabindex='-1'])");
    const stops = [...controls].filter((element) => element.checkVisibility());
    /** @type {HTMLElement | undefined} */ (stops[stops.indexOf(target) + (shiftKey ? -1 : 1)])?.focus();
  } else if (!isField(target)) {
    if (key === "Escape") target.closest("dialog")?.close();
    if ((key === "Enter" || key === " ") && target instanceof HTMLElement && target.matches("button, summary")) target.click();
  } else if (ctrlKey) {
    document.execCommand("selectAll");
  } else if (text) {
    insertText(text);
  } else if (key === "Backspace" || key === "Delete") {
    document.execCommand(key === "Delete" ? "forwardDelete" : "delete");
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    getSelection()?.modify(shiftKey ? "extend" : "move", key === "ArrowLeft" ? "left" : "right", "character");
  } else if (key === "Home" || key === "End") {
    getSelection()?.modify(shiftKey ? "extend" : "move", key === "Home" ? "backward" : "forward", "lineboundary");
  }
}

/** Keys that come while the page cannot know where they belong. They are played again, in order, once it does. */
export class TypeAhead {
  /** @type {Held[]} */
  #held = [];
  #waits = 0;
  /** This many of the waits leave the field that has the focus where it is. */
  #harmlessWaits = 0;
  /** @type {Held | undefined} */
  #replayed;

  /**
   * @param {(text: string) => void} spill This takes the text of keys that will never find their place.
   * @param {(text: string) => void} paste This takes a paste that is played outside a field.
   * @param {(text: string) => void} onChange This is told the text of the keys that are held.
   */
  constructor(spill, paste, onChange) {
    this.spill = spill;
    this.paste = paste;
    this.onChange = onChange;
    addEventListener("paste", (event) => this.#holdText(event, event.clipboardData?.getData("text")), true);
    // A phone's keyboard names no keys, so its text is first seen here.
    addEventListener("beforeinput", (event) => event.inputType === "insertText" && this.#holdText(event, event.data), true);
  }

  /** @returns {string} */
  get text() {
    return this.#held.map((held) => held.text || (held.key === "Enter" ? "\n" : "")).join("");
  }

  /**
   * Returns when the key that is being handled was pressed.
   * @returns {number}
   */
  get pressedAt() {
    return this.#replayed?.at ?? performance.now();
  }

  /**
   * Returns the text of a paste that is being played again, or "".
   * @returns {string}
   */
  get pasted() {
    return this.#replayed?.key === "Paste" ? this.#replayed.text : "";
  }

  /**
   * Holds keys until some work is done. If it resolves to false, it failed, and they are not played.
   * @param {Promise<boolean>} work
   * @param {boolean} [leavesField] The work changes no text, so more of it can be typed into the open field meanwhile.
   * @returns {Promise<void>}
   */
  async waitFor(work, leavesField = false) {
    this.#waits++;
    this.#harmlessWaits += Number(leavesField);
    const succeeded = await work;
    const text = this.text;
    if (!succeeded) this.#held = [];
    if (!succeeded && text.trim()) this.spill(text);
    if (text) this.onChange(this.text);
    this.#waits--;
    this.#harmlessWaits -= Number(leavesField);
    this.#replaySoon();
  }

  /**
   * Reports whether a key has to wait, and then keeps it.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  holds(event) {
    const browsersOwn = !isPrintable(event) && (event.ctrlKey || event.metaKey || /^(F\d+|Shift|Alt)$/.test(event.key));
    const ctrlKey = isCtrlA(event);
    if (this.#replayed || (browsersOwn && !ctrlKey) || event.isComposing) return false;
    const edits = isField(event.target) && (isPrintable(event) || event.key === "Backspace");
    if (this.#held.length === 0 && this.#waits <= (edits ? this.#harmlessWaits : 0)) return false;
    const { key, code, shiftKey, altKey } = event;
    this.#held.push({ key, code, shiftKey, altKey, ctrlKey, text: isPrintable(event) ? key : "", at: performance.now() });
    this.onChange(this.text);
    return true;
  }

  /**
   * @param {Event} event
   * @param {string | null | undefined} text
   * @returns {void}
   */
  #holdText(event, text) {
    if (!text || this.#replayed || (this.#held.length === 0 && this.#waits <= this.#harmlessWaits)) return;
    event.preventDefault();
    this.#held.push({ key: "Paste", code: "", shiftKey: false, altKey: false, text, at: performance.now() });
    this.onChange(this.text);
  }

  /**
   * Each key gets a turn of its own, so that all it set off has happened before the next.
   * @returns {void}
   */
  #replaySoon() {
    setTimeout(() => {
      const target = document.activeElement ?? document.body;
      this.#replayed = this.#waits === 0 ? this.#held.shift() : undefined;
      if (!this.#replayed) return;
      const leftToBrowser = target.dispatchEvent(new KeyboardEvent("keydown", { ...this.#replayed, bubbles: true, cancelable: true }));
      if (leftToBrowser && this.#replayed.key === "Paste" && !isField(target)) this.paste(this.#replayed.text);
      else if (leftToBrowser) actAsBrowser(this.#replayed, target);
      this.#replayed = undefined;
      this.onChange(this.text);
      this.#replaySoon();
    });
  }
}
