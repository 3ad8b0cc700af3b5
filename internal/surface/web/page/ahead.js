import { insertText } from "./dom.js";
import { isCtrlA, isField, isFromInputMethod, isPrintable } from "./keys.js";

/**
 * A key or a text that waits. With `act` it is neither, and only keeps its place among them.
 * @typedef {{key: string, code: string, shiftKey: boolean, altKey: boolean, ctrlKey?: boolean, text: string, at: number,
 *   act?: (inVain: boolean) => void}} Held
 */

/**
 * Returns where an arrow, Home or End takes the caret in a text.
 * @param {string} text
 * @param {number} caret
 * @param {string} key
 * @returns {number}
 */
function caretAfter(text, caret, key) {
  if (key === "Home") return text.slice(0, caret).lastIndexOf("\n") + 1;
  if (key === "End") return `${text}\n`.indexOf("\n", caret);
  const characters = new Intl.Segmenter().segment(text);
  if (key === "ArrowLeft") return characters.containing(caret - 1)?.index ?? 0;
  return caret + (characters.containing(caret)?.segment.length ?? 0);
}

/**
 * The page works out the place by itself, since Firefox's Selection.modify does not reach into a field.
 * @param {HTMLInputElement} field
 * @param {string} key
 * @param {boolean} selects
 * @returns {void}
 */
function moveCaret(field, key, selects) {
  const start = field.selectionStart ?? 0;
  const end = field.selectionEnd ?? 0;
  const [anchor, caret] = field.selectionDirection === "backward" ? [end, start] : [start, end];
  const leavesSelection = start < end && !selects && key.startsWith("Arrow");
  const edge = key === "ArrowLeft" ? start : end;
  const to = leavesSelection ? edge : caretAfter(field.value, caret, key);
  const from = selects ? anchor : to;
  field.setSelectionRange(Math.min(from, to), Math.max(from, to), to < from ? "backward" : "forward");
}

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
  } else if (key === "Enter" && target.matches("textarea")) {
    insertText("\n");
  } else if (key === "Backspace" || key === "Delete") {
    document.execCommand(key === "Delete" ? "forwardDelete" : "delete");
  } else if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) {
    moveCaret(/** @type {HTMLInputElement} */ (target), key, shiftKey);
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
    const inVain = succeeded ? [] : this.#held.splice(0);
    if (!succeeded && text.trim()) this.spill(text);
    for (const { act } of inVain) act?.(true);
    if (text) this.onChange(this.text);
    this.#waits--;
    this.#harmlessWaits -= Number(leavesField);
    this.#replaySoon();
  }

  /**
   * Runs something after the keys that came before it, and before those that follow.
   * @param {(inVain: boolean) => void} act This is told whether those keys were given up.
   * @returns {void}
   */
  inTurn(act) {
    if (this.#held.length === 0 && this.#waits === 0) act(false);
    else this.#held.push({ key: "", code: "", shiftKey: false, altKey: false, text: "", at: performance.now(), act });
  }

  /**
   * Reports whether a key has to wait, and then keeps it.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  holds(event) {
    const browsersOwn = !isPrintable(event) && (event.ctrlKey || event.metaKey || /^(F\d+|Shift|Alt)$/.test(event.key));
    const ctrlKey = isCtrlA(event);
    if (this.#replayed || (browsersOwn && !ctrlKey) || isFromInputMethod(event)) return false;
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
   * @param {Held} held
   * @returns {void}
   */
  #play(held) {
    const target = document.activeElement ?? document.body;
    const leftToBrowser = target.dispatchEvent(new KeyboardEvent("keydown", { ...held, bubbles: true, cancelable: true }));
    if (leftToBrowser && held.key === "Paste" && !isField(target)) this.paste(held.text);
    else if (leftToBrowser) actAsBrowser(held, target);
  }

  /**
   * Each key gets a turn of its own, so that all it set off has happened before the next.
   * @returns {void}
   */
  #replaySoon() {
    setTimeout(() => {
      this.#replayed = this.#waits === 0 ? this.#held.shift() : undefined;
      if (!this.#replayed) return;
      if (this.#replayed.act) this.#replayed.act(false);
      else this.#play(this.#replayed);
      this.#replayed = undefined;
      this.onChange(this.text);
      this.#replaySoon();
    });
  }
}
