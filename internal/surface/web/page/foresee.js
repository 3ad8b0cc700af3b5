// The page shows what an action will do before the server has answered, so that a person can type ahead on a slow link.
// This is only a forecast of the sheet's rules. The server's state replaces it, and only the server ends a form.

/** @import { Action, Entry, Form, Position, Question, Slot, State, Step } from "./types.js" */

/** This is the page of the review in a position. */
export const REVIEW = -1;

/** @type {(text: string | undefined) => boolean} */
export const blank = (text) => !text?.trim();

/**
 * Reports whether a slot holds the note on the form, which is also the message on the review.
 * @type {(slot: Partial<Slot>) => boolean}
 */
export const isFormNote = ({ kind, about }) => kind === "formNote" || (kind === "message" && !about);

/** @type {(question: Question) => number | undefined} */
const otherRow = (question) => question.choices?.lastRows.find((row) => row.opensField)?.index;

/** @type {(question: Question) => number | undefined} */
const noneRow = (question) => question.choices?.lastRows.find((row) => !row.opensField)?.index;

/**
 * @param {Entry} entry
 * @param {number[]} chosen
 * @returns {Entry}
 */
const choosing = (entry, chosen) => ({ ...entry, chosen, state: chosen.length > 0 ? "answered" : "unanswered", source: "user" });

/**
 * A checkbox keeps showing its ticks.
 * @type {(question: Question, entry: Entry) => Entry}
 */
const skipping = (question, entry) => ({ ...entry, chosen: question.choices?.several ? entry.chosen : [], state: "skipped", source: "" });

/**
 * @param {Question} question
 * @param {Entry} entry
 * @param {number} row
 * @param {boolean} on
 * @returns {Entry}
 */
function ticking(question, entry, row, on) {
  const others = entry.chosen.filter((chosen) => chosen !== row);
  if (!on) return others.length < entry.chosen.length ? choosing(entry, others) : entry;
  if (!question.choices?.several || row === noneRow(question)) return choosing(entry, [row]);
  const ticks = [...others.filter((chosen) => chosen !== noneRow(question)), row];
  ticks.sort((a, b) => a - b);
  return choosing(entry, ticks);
}

/**
 * @param {Question} question
 * @param {Entry} entry
 * @param {Action} action
 * @returns {Entry}
 */
function tickingAll(question, entry, { rows, on }) {
  const named = new Set(rows ?? Array(question.choices?.optionCount).keys());
  const others = entry.chosen.filter((row) => !named.has(row));
  const ticks = on ? [...named, ...others.filter((row) => row !== noneRow(question))] : others;
  ticks.sort((a, b) => a - b);
  return choosing(entry, ticks);
}

/**
 * @param {Question} question
 * @param {Entry} entry
 * @param {Action} action
 * @returns {Entry}
 */
function writing(question, entry, { kind, option = 0, text = "" }) {
  if (kind === "note") return { ...entry, note: text };
  if (kind === "message") return { ...entry, message: text };
  if (kind === "optionNote") return { ...entry, optionNotes: { ...entry.optionNotes, [option]: text } };
  if (kind === "other") return ticking(question, { ...entry, other: text }, otherRow(question) ?? 0, !blank(text));
  return { ...entry, text, state: blank(text) ? "unanswered" : "answered", source: "user" };
}

/**
 * Returns the entry after an action that settles its question, or nothing if the person stays.
 * @param {Question} question
 * @param {Entry} entry
 * @param {Action} action
 * @returns {Entry | undefined}
 */
function settling(question, entry, { op, row = 0, kind }) {
  const skipped = question.canSkip ? skipping(question, entry) : undefined;
  const committed = entry.chosen.length > 0 ? choosing(entry, entry.chosen) : undefined;
  if (op === "skip") return skipped;
  if (op === "keep") return entry.state === "answered" ? entry : skipped;
  if (op !== "enter" && op !== "commit" && op !== "enterField") return undefined;
  if (question.input) return blank(entry.text) ? skipped : { ...entry, state: "answered", source: "user" };
  if (kind === "other") return blank(entry.other) ? undefined : ticking(question, entry, otherRow(question) ?? 0, true);
  if (op === "commit") return committed;
  if (!question.choices?.several) return choosing(entry, [row]);
  if (row !== noneRow(question)) return committed;
  return entry.chosen.every((chosen) => chosen === row) ? choosing(entry, [row]) : undefined;
}

/**
 * @param {Question} question
 * @param {Entry} entry
 * @param {Action} action
 * @returns {Entry}
 */
function entryAfter(question, entry, action) {
  if (action.op === "write") return writing(question, entry, action);
  if (action.op === "tick") return ticking(question, entry, action.row ?? 0, action.on ?? false);
  if (action.op === "tickAll") return tickingAll(question, entry, action);
  if (action.op !== "revert") return settling(question, entry, action) ?? entry;
  if (action.skipped) return skipping(question, { ...entry, chosen: action.rows ?? [] });
  return { ...entry, chosen: action.rows ?? [], state: action.source ? "answered" : "unanswered", source: action.source ?? "" };
}

/**
 * Returns the state that an action will lead to.
 * @param {Form} form
 * @param {State} state
 * @param {Action} action
 * @returns {State}
 */
export function stateAfter(form, state, action) {
  const writes = action.op === "write";
  if (state.ended) return state;
  if (writes && isFormNote(action)) return { ...state, note: action.text ?? "" };
  const index = writes ? action.question : action.at?.page;
  const question = form.pages.find((page) => page.question === index);
  if (!question) return state;
  const before = state.entries[question.question];
  const after = entryAfter(question, before, action);
  if (after === before) return state;
  const entries = [...state.entries];
  entries[question.question] = { ...after, missing: !question.canSkip && after.state !== "answered", review: null, chosenNames: null };
  return { ...state, entries };
}

/**
 * Returns where a person goes when they are done with a question.
 * @param {Form} form
 * @param {Position} at
 * @returns {Position}
 */
export function next(form, at) {
  const following = form.pages.find((page) => page.question > at.page);
  return { page: at.fromReview || !following ? REVIEW : following.question, fromReview: false };
}

/**
 * Returns the step that an action will take, or nothing where only the server can tell.
 * @param {Form} form
 * @param {State} state
 * @param {Action & {at: Position}} action
 * @returns {Step | undefined}
 */
export function stepOf(form, state, action) {
  if (action.op === "acceptRecommended" || action.op === "cancel" || action.op === "swap" || action.offer) return undefined;
  if (action.op === "return" || (action.op === "enterField" && action.kind === "message")) {
    const message = action.about ? state.entries[action.question ?? 0].message : state.note;
    return blank(message) ? {} : undefined;
  }
  if (action.op === "submit") {
    const missing = state.entries.findIndex((entry) => entry.missing);
    return missing < 0 ? undefined : { to: { page: missing, fromReview: true } };
  }
  const question = form.pages.find((page) => page.question === action.at.page);
  if (!question || !settling(question, state.entries[question.question], action)) return {};
  const mayEnd = form.mayEndOnCommit && !action.at.fromReview && !action.keepOpen;
  return mayEnd ? undefined : { to: next(form, action.at) };
}
