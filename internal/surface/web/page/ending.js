import { el } from "./dom.js";
import { copyButton, textsUnderHeadings } from "./unsent.js";

/** @import { Unsent } from "./types.js" */

/**
 * Draws the page that says why there is no form to answer, with all the text that was not sent.
 * @param {{title?: string, outcome: string, remarks?: string[], unsent?: Unsent, unsentTitle?: string}} ending
 * @returns {HTMLElement}
 */
export function endingPage({ title, outcome, remarks = [], unsent, unsentTitle }) {
  const page = el("div", { class: "ending" }, title && el("p", { class: "muted" }, title), el("h1", { tabindex: "-1" }, outcome));
  page.append(...remarks.map((remark) => el("p", {}, remark)));
  if (unsent?.texts.length) {
    // The sentence names a command between backticks.
    const where = unsent.where.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
    const texts = textsUnderHeadings(unsent.texts);
    page.append(el("section", { class: "unsent" }, el("p", {}, unsentTitle), texts, el("p", {}, ...where), copyButton(unsent.texts)));
  }
  page.append(el("p", {}, el("a", { href: "/" }, "Go to the inbox")));
  return page;
}
