import { TypeAhead } from "./ahead.js";
import { Astray } from "./astray.js";
import { isInView } from "./dom.js";
import { Glance } from "./glance.js";
import { isCtrlA, isField, isPrintable, typedOn } from "./keys.js";
import { readOn } from "./readon.js";
import { Typing } from "./typing.js";

/** @import { FormView } from "./form.js" */
/** @import { Handlers } from "./types.js" */

/**
 * Reports whether the person has reloaded the page or come from the inbox, so that their keys are meant for it.
 * @returns {boolean}
 */
function openedOnPurpose() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.type === "reload" || document.referrer.startsWith(`${location.origin}/`);
}

/**
 * Outside a field, Firefox opens a search bar for a character that the page leaves alone. That bar would take the rest of a sentence.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function keepFromQuickFind(event) {
  if (isPrintable(event) && event.key !== " " && !isField(event.target)) event.preventDefault();
}

/** Every key passes through here before a field or a list sees it. */
export class Keyboard {
  #quietUntil;
  /** This is what the keys that are being dropped have typed. */
  #ignored = "";
  /** The last key was a Space that scrolled. */
  #scrolling = false;
  #spaceWasTaken = false;
  /** The last press of a pointer took this notice away. */
  #dismissed = "";

  /**
   * @param {FormView} view
   * @param {Handlers} handlers These take the keys that work on every page.
   */
  constructor(view, handlers) {
    this.view = view;
    this.handlers = handlers;
    this.typing = new Typing(view);
    this.astray = new Astray(view);
    this.glance = new Glance(view);
    this.ahead = new TypeAhead(
      (text) => view.spill(text),
      (text) => this.typing.takePaste(text),
      (text) => view.client.noteHeldKeys(text),
    );
    this.#quietUntil = openedOnPurpose() ? 0 : performance.now() + view.form.quietMS;
    addEventListener("keydown", (event) => this.#screen(event), true);
    addEventListener("keydown", (event) => this.#dispatch(event));
    addEventListener("keydown", keepFromQuickFind);
    addEventListener("paste", (event) => {
      if (isField(event.target) || event.defaultPrevented) return;
      event.preventDefault();
      this.typing.takePaste(event.clipboardData?.getData("text") ?? "");
    });
    addEventListener("keyup", (event) => {
      // Some browsers press a control when Space comes up, whatever became of it going down.
      if (event.key === " " && this.#spaceWasTaken) event.preventDefault();
    });
    addEventListener("pointerdown", () => {
      this.#scrolling = false;
      this.#quietUntil = 0;
      this.astray.stop();
      this.glance.stop();
      this.typing.reset();
      this.#dismissed = view.notice.matches(".spoken") ? "" : view.notice.textContent;
      view.say("");
    });
    // The second press of a double click must not take away what the first one was told.
    addEventListener("mousedown", ({ detail }) => detail > 1 && view.say(this.#dismissed));
  }

  /** @returns {string[]} */
  get #scopes() {
    return [...(this.view.page?.scopes ?? []), "page", "anywhere"];
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #screen(event) {
    if (!this.view.page) this.view.ending.takeKey(event);
    if (!this.view.page || ["Shift", "CapsLock", "AltGraph"].includes(event.key)) return;
    const keptBack = this.#guards(event) || this.#holds(event) || this.astray.takes(event) || this.glance.ignores(event);
    const taken = keptBack || this.#takesAsTyping(event) || this.#scrolls(event);
    this.#spaceWasTaken = taken;
    if (!taken) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * Drops keys until the keyboard has been quiet, because a tab can open while the person types elsewhere.
   * It also drops the repeats of a held Enter, which would answer one question after another.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #guards(event) {
    const early = performance.now() < this.#quietUntil;
    if (early) this.#ignore(event);
    else this.#stopIgnoring();
    this.view.say(early ? this.view.form.words.keysIgnored : "");
    const browsersOwn = (event.ctrlKey || event.metaKey) && !isCtrlA(event);
    const heldEnter = event.repeat && event.key === "Enter" && !event.shiftKey;
    return (early && !browsersOwn) || heldEnter;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #ignore(event) {
    this.#quietUntil = performance.now() + this.view.form.quietMS;
    this.#ignored = typedOn(this.#ignored, event);
    this.typing.loose.followPhrase(this.#ignored);
  }

  /** @returns {void} */
  #stopIgnoring() {
    if (this.#ignored) this.typing.loose.keep();
    this.#ignored = "";
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #holds(event) {
    const held = this.ahead.holds(event);
    if (held) this.view.say(`Waiting for parley's server. Your keys are kept: ${this.ahead.text}`);
    return held;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #takesAsTyping(event) {
    const otherDialog = document.querySelector("dialog[open]:not(:has(.help))");
    if (!otherDialog) return this.typing.takes(event, this.view.keys.command(event, this.#scopes), this.ahead.pressedAt);
    // A dialog of buttons would drop a sentence's first word, close at its Space, and leave the rest to act on the form.
    const beginsSentence = otherDialog.matches(".plain-dialog") && isPrintable(event) && event.key !== " " && !isField(event.target);
    if (beginsSentence) this.typing.takeAsProse(event.key);
    return beginsSentence;
  }

  /**
   * People press Space to read on. So it never ends the form or chooses a row that is out of view, and once it has
   * scrolled it goes on scrolling, also when that brings the row into view.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #scrolls({ key, target, shiftKey, repeat }) {
    const wasScrolling = this.#scrolling;
    this.#scrolling = false;
    if (key !== " " || !(target instanceof Element)) return false;
    const ends = target.matches("[data-ends]");
    const onRow = target.matches(".option input, .grip");
    if (!ends && !(onRow && (wasScrolling || shiftKey || !isInView(target)))) return onRow && repeat;
    this.#scrolling = true;
    if (readOn(shiftKey ? -1 : 1)) return true;
    this.view.say(
      ends ? `Press Enter for "${target.textContent}".` : "Space is scrolling. To choose, first move with an arrow or a digit.",
    );
    return true;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #dispatch(event) {
    const takesItsOwnKeys =
      isField(event.target) || (event.target instanceof Element && event.target.closest("dialog, pre, table, .details, .file-box"));
    if (!this.view.page || takesItsOwnKeys) return;
    this.view.keys.dispatch(event, this.#scopes, { ...this.handlers, ...this.view.page.handlers(event.target) });
    this.#spaceWasTaken = event.defaultPrevented;
  }
}
