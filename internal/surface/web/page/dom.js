import { visibleBottom } from "./screen.js";

/** @typedef {Node | string | false | null | undefined} Child */

/** These attributes keep a browser and an on-screen keyboard from improving what is typed into a field. */
export const AS_TYPED = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Makes an element from markup that the server rendered and escaped.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Record<string, string>} attributes
 * @param {string} html
 * @returns {HTMLElement}
 */
export function rendered(tag, attributes, html) {
  const element = el(tag, attributes);
  element.innerHTML = html;
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string | boolean>} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  // The second click of a double click would land on whatever the first one put there.
  element.addEventListener("click", (event) => {
    if (event.detail <= 1) action();
  });
  return element;
}

/**
 * Changes a text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 * @returns {void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Changes markup that the server rendered only if it differs, so that a click on it is not lost.
 * @param {HTMLElement} element
 * @param {string} html
 * @returns {void}
 */
export function setHTML(element, html) {
  if (element.innerHTML !== rendered("span", {}, html).innerHTML) element.innerHTML = html;
}

/**
 * Marks the line breaks in a text for a field of one line. A browser would make spaces of them, and "100 200" is one number.
 * @type {(text: string) => string}
 */
export const onOneLine = (text) => (/[\r\n]/.test(text) ? text.trim().replaceAll(/\s*[\r\n]\s*/g, " ↵ ") : text);

/**
 * Types a text into the field that has the focus, so that the browser's Undo takes it back.
 * @param {string} text
 * @returns {void}
 */
export function insertText(text) {
  const isOneLine = document.activeElement?.matches("[type=text]");
  document.execCommand("insertText", false, isOneLine ? onOneLine(text) : text);
}

/**
 * Shows a modal dialog, and removes it when it closes.
 * @param {string} title
 * @param {(close: () => void) => Child[]} content
 * @returns {void}
 */
export function modal(title, content) {
  const dialog = el("dialog", { class: "plain-dialog", "aria-labelledby": "dialog-title" }, el("h2", { id: "dialog-title" }, title));
  dialog.append(el("div", {}, ...content(() => dialog.close())));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Element} element
 * @returns {boolean}
 */
export function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= visibleBottom();
}

/**
 * Puts values in the place of each "%s" in a sentence from the server.
 * @param {string} sentence
 * @param {...(string | number)} values
 * @returns {string}
 */
export const fill = (sentence, ...values) => sentence.replaceAll("%s", () => `${values.shift()}`);
