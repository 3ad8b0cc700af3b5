// The enlarged view of a picture. No key or click in it, or straight after it, reaches the form behind it.

import { BackStep } from "./backstep.js";
import { button, el, setText } from "./dom.js";
import { isField, isPrintable } from "./keys.js";

/** After the view has closed, keys and clicks that could settle something are dropped until they have rested this long. */
const QUIET_MS = 400;
const SETTLING_KEY = /^(Enter|Escape|[ \d*])$/;
/** An arrow moves a picture at full size by this many pixels. */
const PAN_PIXELS = 120;

/** @type {Viewer | undefined} */
let open;
/** This is 0 unless the view has just closed. */
let quietUntil = 0;
/** The last press of the mouse began on a picture. */
let pressedPicture = false;
const backStep = new BackStep(closeViewer);

/** @type {(within: Element | null | undefined) => HTMLElement[]} */
const framesIn = (within) =>
  [...(within?.querySelectorAll(".enlarge:not([hidden])") ?? [])].filter((frame) => frame instanceof HTMLElement);

/**
 * A form sets this. When the view closes, it is given the picture that was shown last, and the start of a sentence that was
 * typed into the view, or else "".
 */
export const afterViewer = { take: (/** @type {HTMLElement} */ _frame, /** @type {string} */ _sentence) => {} };

class Viewer {
  #stage = el("div", { class: "stage", tabindex: "0", role: "group", "aria-label": "The picture", autofocus: true });
  #title = el("h2", { id: "viewer-title", "aria-live": "polite" });
  #sizeButton = button("Full size", () => this.#toggleSize());
  #hint = el("p", { class: "by-key muted" });
  #focusedBefore = document.activeElement;

  /**
   * @param {HTMLElement} frame
   * @param {string} opener This key opened the view, if one did, and closes it again.
   */
  constructor(frame, opener) {
    this.frames = framesIn(frame.closest("fieldset, .places, .attached, .details, .content, main"));
    this.at = this.frames.indexOf(frame);
    this.opener = opener;
    this.typed = "";
    const flips = this.frames.length > 1 ? [this.#flipButton("←", "Previous picture", -1), this.#flipButton("→", "Next picture", 1)] : [];
    const close = button("Close", () => this.close());
    const bar = el("div", { class: "bar" }, this.#title, el("div", {}, ...flips, this.#sizeButton, close));
    this.dialog = el("dialog", { class: "viewer", "aria-labelledby": this.#title.id }, bar, this.#stage, this.#hint);
    this.dialog.addEventListener("close", () => this.close());
    this.#stage.addEventListener("click", (event) => this.#clickStage(event));
    this.#show();
    this.#paintSize();
    document.body.append(this.dialog);
    this.dialog.showModal();
    backStep.add();
  }

  /**
   * @param {string} arrow
   * @param {string} name
   * @param {number} step
   * @returns {HTMLButtonElement}
   */
  #flipButton(arrow, name, step) {
    // Every click of a quick series counts here.
    const element = el("button", { type: "button", "aria-label": name }, arrow);
    element.addEventListener("click", () => this.#flip(step));
    return element;
  }

  /** @returns {void} */
  #show() {
    const frame = this.frames[this.at];
    const source = frame.querySelector("img");
    const image = el("img", { src: source?.src, alt: source?.alt, class: source?.className, draggable: "false" });
    // The style sheet sizes an SVG by these.
    image.style.setProperty("--width", source?.dataset.width ?? "");
    image.style.setProperty("--height", source?.dataset.height ?? "");
    const option = frame.closest(".option")?.querySelector(".name")?.textContent;
    const caption = frame.parentElement?.querySelector(".caption")?.textContent;
    const count = this.frames.length > 1 && `${this.at + 1} of ${this.frames.length}`;
    this.#title.replaceChildren(el("span", {}, option), el("small", {}, [count, caption].filter(Boolean).join(" · ")));
    // The same part of each picture stays in view, so that details can be compared.
    const { scrollLeft, scrollTop } = this.#stage;
    this.#stage.replaceChildren(image);
    this.#stage.scrollTo(scrollLeft, scrollTop);
  }

  /**
   * @param {number} step
   * @returns {void}
   */
  #flip(step) {
    this.at = (this.at + step + this.frames.length) % this.frames.length;
    this.#show();
  }

  /**
   * @param {string} digit
   * @returns {void}
   */
  #flipToOption(digit) {
    const at = this.frames.findIndex((frame) => frame.closest(".option")?.querySelector(".number, .grip")?.textContent === digit);
    if (at >= 0) this.#flip(at - this.at);
  }

  /** @returns {void} */
  #toggleSize() {
    this.#stage.classList.toggle("full");
    this.#paintSize();
  }

  /** @returns {void} */
  #paintSize() {
    const isFull = this.#stage.classList.contains("full");
    const flips = this.frames.length > 1;
    const scrolling = flips ? "↑, ↓, Shift+← and Shift+→ scroll." : "The arrows scroll.";
    const hints = [
      flips && "← and → flip.",
      isFull && scrolling,
      isFull ? "Space fits it." : "Space shows it at full size.",
      "Esc closes.",
    ];
    setText(this.#sizeButton, isFull ? "Fit" : "Full size");
    setText(this.#hint, hints.filter(Boolean).join(" "));
  }

  /**
   * A click on the picture changes its size around that spot, and a click beside it closes the view.
   * @param {MouseEvent} event
   * @returns {void}
   */
  #clickStage({ target, detail, offsetX, offsetY }) {
    if (detail > 1) return;
    if (!(target instanceof HTMLImageElement)) {
      this.close();
      return;
    }
    const across = offsetX / target.width;
    const down = offsetY / target.height;
    this.#toggleSize();
    this.#stage.scrollTo(across * target.width - this.#stage.clientWidth / 2, down * target.height - this.#stage.clientHeight / 2);
  }

  /**
   * Reports whether a key was taken. The others are left to the browser.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  takes(event) {
    const { key, shiftKey, repeat, target } = event;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const presses = key === "Enter" || key === " ";
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (repeat && (presses || key === this.opener)) return true;
    if (presses && target instanceof HTMLButtonElement) return false;
    if (step && (shiftKey || this.frames.length === 1)) this.#stage.scrollBy(step * PAN_PIXELS, 0);
    else if (step) this.#flip(step);
    else if (key === " ") this.#toggleSize();
    else if (key === "Enter" || key === "Escape" || key === this.opener) this.close();
    else if (/^\d$/.test(key)) this.#flipToOption(key);
    else if (isPrintable(event)) this.close(this.typed + key);
    else return false;
    this.typed = isPrintable(event) ? this.typed + key : "";
    return true;
  }

  /**
   * The focus goes back to where it was, since looking must not change what Enter sends.
   * @param {string} [sentence] The person has begun to type this, and their next keys continue it.
   * @returns {void}
   */
  close(sentence = "") {
    if (open !== this) return;
    open = undefined;
    quietUntil = sentence ? 0 : performance.now() + QUIET_MS;
    this.dialog.close();
    this.dialog.remove();
    backStep.remove();
    if (this.#focusedBefore instanceof HTMLElement) this.#focusedBefore.focus({ preventScroll: true });
    afterViewer.take(this.frames[this.at], sentence);
  }
}

/**
 * Enlarges the first picture in the first of some places that has one.
 * @param {(Element | null | undefined)[]} places
 * @param {string} key
 * @returns {void}
 */
export function enlargeFirst(places, key) {
  const [frame] = places.flatMap(framesIn);
  if (frame) open = new Viewer(frame, key);
}

/** @returns {void} */
export function closeViewer() {
  open?.close();
}

/**
 * @param {Event} event
 * @returns {void}
 */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * In a field, a space or a digit is only text.
 * @type {(event: KeyboardEvent) => boolean}
 */
const maySettle = (event) => SETTLING_KEY.test(event.key) && !(isField(event.target) && isPrintable(event));

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function screenKey(event) {
  if (open) {
    event.stopImmediatePropagation();
    if (open.takes(event)) event.preventDefault();
  } else if (quietUntil > 0 && maySettle(event) && (performance.now() < quietUntil || event.repeat)) {
    quietUntil = performance.now() + QUIET_MS;
    drop(event);
  } else {
    quietUntil = 0;
  }
}

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function screenClick(event) {
  if (open) return;
  const frame = event.target instanceof Element && event.target.closest(".enlarge");
  const isEcho = quietUntil > 0 && (performance.now() < quietUntil || event.detail > 1);
  if (!isEcho) quietUntil = 0;
  if (event.type === "mousedown") pressedPicture = Boolean(frame);
  // A press on a picture leaves the focus where it is. If it is released beside the picture, the click comes to the card.
  if (isEcho || frame || (pressedPicture && event.detail > 0)) drop(event);
  if (!isEcho && frame instanceof HTMLElement && event.type === "click") open = new Viewer(frame, "");
}

// These are added before any listener of a form, and so hear each event first.
addEventListener("keydown", screenKey, true);
addEventListener("mousedown", screenClick, true);
addEventListener("click", screenClick, true);
