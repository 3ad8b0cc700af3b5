// This draws how a form that is asked again stands to its earlier round.

import { el } from "./dom.js";

/** @import { Line } from "./types.js" */

/**
 * @param {Line[]} lines
 * @returns {HTMLElement | undefined}
 */
export function drawRecap(lines) {
  if (lines.length === 0) return undefined;
  const paragraphs = lines.map(({ label, text, aside }) => el("p", {}, el("b", {}, `${label}: `), aside ? el("q", {}, text) : text));
  return el("div", { class: "block recap" }, ...paragraphs);
}

/**
 * Draws "new" or "changed". It draws nothing for an empty mark.
 * @param {string | false} mark
 * @returns {HTMLElement | undefined}
 */
export const drawMark = (mark) => (mark ? el("span", { class: "badge change" }, mark) : undefined);
