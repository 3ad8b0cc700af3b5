// This foresees which questions are asked, and so their numbers and the way through them, as sheet/followup.go decides it.

/** @import { Form, Position, Question, State } from "./types.js" */

/** This is the page of the review in a position. */
export const REVIEW = -1;

/**
 * Reports whether a page is there now. The review always is.
 * @param {Form} form
 * @param {State} state
 * @param {number} page
 * @returns {boolean}
 */
export function isAsked(form, state, page) {
  const showIf = form.pages[page]?.showIf;
  if (!showIf) return true;
  const opener = state.entries[showIf.question];
  const opens = opener.state === "answered" && (!showIf.rows || showIf.rows.some((row) => opener.chosen.includes(row)));
  return opens && isAsked(form, state, showIf.question);
}

/**
 * Lists the questions that are asked, in order.
 * @type {(form: Form, state: State) => number[]}
 */
export const askedIn = (form, state) => [...form.pages.keys()].filter((page) => isAsked(form, state, page));

/**
 * Returns a question's label as markup. One that came without a label is named by its number, which is 0 while it is hidden.
 * @param {Question} question
 * @param {number} number
 * @returns {string}
 */
export function labelOf({ hasOwnLabel, labelHTML }, number) {
  if (hasOwnLabel) return labelHTML;
  return number ? `Q${number}` : "Follow-up";
}

/**
 * Returns a position itself, or for a hidden question the one whose answer hides it.
 * @param {Form} form
 * @param {State} state
 * @param {Position} at
 * @returns {Position}
 */
export function nearest(form, state, at) {
  const showIf = form.pages[at.page]?.showIf;
  return !showIf || isAsked(form, state, at.page) ? at : nearest(form, state, { ...at, page: showIf.question });
}

/**
 * Returns the next page or the previous one, going round at both ends.
 * @param {Form} form
 * @param {State} state
 * @param {Position} at
 * @param {1 | -1} step
 * @returns {Position}
 */
export function turn(form, state, at, step) {
  const asked = askedIn(form, state);
  const later = asked.find((page) => page > at.page);
  const earlier = asked.findLast((page) => page < at.page || at.page === REVIEW);
  return { page: (step > 0 ? later : earlier) ?? REVIEW, fromReview: false };
}

/**
 * Returns the question at the start of a chain of follow-ups.
 * @param {Form} form
 * @param {number} page
 * @returns {number}
 */
function rootOf(form, page) {
  const { showIf } = form.pages[page];
  return showIf ? rootOf(form, showIf.question) : page;
}

/**
 * Returns where a person goes when they are done with a question. The way back to the review leads through its open follow-ups.
 * @param {Form} form
 * @param {State} state
 * @param {Position} at
 * @returns {Position}
 */
export function next(form, state, at) {
  if (!at.fromReview) return turn(form, state, at, 1);
  const root = rootOf(form, at.page);
  const open = askedIn(form, state).find(
    (page) => page > at.page && state.entries[page].state === "unanswered" && rootOf(form, page) === root,
  );
  return { page: open ?? REVIEW, fromReview: open !== undefined };
}
