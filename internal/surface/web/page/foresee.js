// The page shows what an action will do before the server has answered, so that a person can type ahead on a slow link.
// This is only a forecast of the sheet's rules. The server's state replaces it, and only the server ends a form.

import { askedIn, isAsked, next } from "./followups.js";

/** @import { Action, Entry, Form, Position, Question, Slot, State, Step } from "./types.js" */

/** These actions settle a question, if the sheet takes them. */
const COMMITS = ["enter", "commit", "enterField"];

/** These actions belong to no one question. */
const ON_WHOLE_FORM = ["acceptRecommended", "submit", "return", "cancel"];

/** These actions are taken also while the question in view is no longer asked. */
const ON_ANY_PAGE = ["write", "detach", "swap", ...ON_WHOLE_FORM];

/** @type {(text: string | undefined) => boolean} */
export const blank = (text) => !text?.trim();

/**
 * Reports whether a slot holds the note on the form, which is also the message on the review.
 * @type {(slot: Partial<Slot>) => boolean}
 */
export const isFormNote = ({ kind, about }) => kind === "formNote" || (kind === "message" && !about);

/**
 * Reports whether an action asks to go on with a question's answer as it stands.
 * @type {(action: Action) => boolean}
 */
export const confirms = ({ op, kind }) => (COMMITS.includes(op) || op === "keep") && kind !== "message";

/**
 * Returns the question whose answer an action can change, if there is one.
 * @param {Action} action
 * @returns {number | undefined}
 */
export function answeredBy({ op, kind, question = 0, at }) {
  if (op === "write") return kind === "text" || kind === "other" ? question : undefined;
  return ON_WHOLE_FORM.includes(op) ? undefined : at?.page;
}

/**
 * Reports whether a question's field amounts to an answer. An attachment alone does, but not for a number or a date.
 * @type {(question: Question, entry: Entry) => boolean}
 */
export const isFilled = (question, entry) => !blank(entry.text) || (!question.value && entry.attachments.length > 0);

/** @type {(question: Question) => number | undefined} */
const otherRow = (question) => question.choices?.lastRows.find((row) => row.opensField)?.index;

/** @type {(question: Question) => number | undefined} */
const noneRow = (question) => question.choices?.lastRows.find((row) => !row.opensField)?.index;

/**
 * Returns the order that a rank shows, which is no answer until the entry holds it.
 * @type {(question: Question, entry: Entry) => number[]}
 */
export const orderOf = (question, { chosen }) => (chosen.length > 0 ? chosen : (question.choices?.rank?.start ?? []));

/** @type {(question: Question, entry: Entry) => number} */
export const tickCount = (question, { chosen }) => chosen.filter((row) => row !== noneRow(question)).length;

/** @type {(limits: {words: string}, ticks: number) => string} */
export const tally = ({ words }, ticks) => `Choose ${words}. You have ticked ${ticks}.`;

/**
 * Returns why the ticks are too few or too many, or "".
 * @param {Question} question
 * @param {Entry} entry
 * @returns {string}
 */
function tickProblem(question, entry) {
  const limits = question.choices?.limits;
  const ticks = tickCount(question, entry);
  if (!limits || ticks === 0) return "";
  const fits = ticks >= limits.min && (limits.max === 0 || ticks <= limits.max);
  return fits ? "" : tally(limits, ticks);
}

/**
 * Reports whether an action is refused because its question is no longer asked.
 * @param {Form} form
 * @param {State} state
 * @param {Action} action
 * @returns {boolean}
 */
export function meetsHidden(form, state, { op, kind, at }) {
  return at !== undefined && !ON_ANY_PAGE.includes(op) && kind !== "message" && !isAsked(form, state, at.page);
}

/**
 * Reports whether an action settles a number or a date, of which only the server can tell that it is one.
 * @param {Form} form
 * @param {State} state
 * @param {Action & {at: Position}} action
 * @returns {boolean}
 */
export function settlesValue(form, state, action) {
  const { page } = action.at;
  return confirms(action) && Boolean(form.pages[page]?.value) && !blank(state.entries[page].text);
}

/**
 * @param {Entry} entry
 * @param {number[]} chosen
 * @returns {Entry}
 */
const choosing = (entry, chosen) => ({ ...entry, chosen, state: chosen.length > 0 ? "answered" : "unanswered", source: "user" });

/**
 * A checkbox keeps showing its ticks, and a rank its order.
 * @param {Question} question
 * @param {Entry} entry
 * @returns {Entry}
 */
function skipping({ choices }, entry) {
  return { ...entry, chosen: choices?.several || choices?.rank ? entry.chosen : [], state: "skipped", source: "" };
}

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
  if (question.value) return writingValue(entry, text);
  return { ...entry, text, state: isFilled(question, { ...entry, text }) ? "answered" : "unanswered", source: "user" };
}

/**
 * @param {Question} question
 * @param {Entry} entry
 * @param {Action} action
 * @returns {Entry}
 */
function detaching(question, entry, { file }) {
  const after = { ...entry, attachments: entry.attachments.filter(({ id }) => id !== file) };
  const wasTheAnswer = question.input && entry.state === "answered" && !isFilled(question, after);
  return wasTheAnswer ? { ...after, state: "unanswered", source: "" } : after;
}

/**
 * Until the server has read the text, the question counts as answered only if it did before. So its follow-ups do not flicker.
 * @param {Entry} entry
 * @param {string} text
 * @returns {Entry}
 */
function writingValue(entry, text) {
  if (text === entry.text) return entry;
  const state = entry.state === "answered" && !blank(text) ? "answered" : "unanswered";
  // Only the server can tell whether words are a value.
  const replaceable = !/\p{L}/u.test(text);
  return { ...entry, text, state, source: "user", reading: "", plain: "", problem: "", replaceable, unread: !blank(text) };
}

/**
 * Returns the entry after an action that settles its question, or nothing if the person stays.
 * @param {Question} question
 * @param {Entry} entry
 * @param {Action} action
 * @returns {Entry | undefined}
 */
function settling(question, entry, action) {
  const settled = settlingWithoutLimits(question, entry, action);
  return settled?.state === "answered" && tickProblem(question, settled) ? undefined : settled;
}

/**
 * @param {Question} question
 * @param {Entry} entry
 * @param {Action} action
 * @returns {Entry | undefined}
 */
function settlingWithoutLimits(question, entry, { op, row = 0, kind }) {
  const skipped = question.canSkip ? skipping(question, entry) : undefined;
  const committed = entry.chosen.length > 0 ? choosing(entry, entry.chosen) : undefined;
  if (op === "skip") return skipped;
  if (op === "keep" && (entry.problem || entry.unread)) return undefined;
  if (op === "keep") return entry.state === "answered" ? entry : skipped;
  if (!COMMITS.includes(op) || kind === "message") return undefined;
  if (question.choices?.rank) return choosing(entry, orderOf(question, entry));
  if (question.value && !blank(entry.text) && !entry.reading) return undefined;
  if (question.input) return isFilled(question, entry) ? { ...entry, state: "answered", source: "user" } : skipped;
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
  if (action.op === "detach") return detaching(question, entry, action);
  if (action.op === "tick") return ticking(question, entry, action.row ?? 0, action.on ?? false);
  if (action.op === "tickAll") return tickingAll(question, entry, action);
  if (action.op === "set") return choosing(entry, action.rows ?? []);
  if (action.op !== "revert") return settling(question, entry, action) ?? entry;
  if (action.skipped) return skipping(question, { ...entry, chosen: action.rows ?? [] });
  return { ...entry, chosen: action.rows ?? [], state: action.source ? "answered" : "unanswered", source: action.source ?? "" };
}

/**
 * Completes an entry that an action has changed.
 * @param {Question} question
 * @param {Entry} entry
 * @returns {Entry}
 */
function judged(question, entry) {
  const problem = question.value ? entry.problem : tickProblem(question, entry);
  const unsaved = { ...entry, problem: "", missing: false, review: null, chosenNames: null };
  if (entry.state === "skipped") return unsaved;
  if (problem) return { ...unsaved, problem, state: "unanswered", source: "", missing: true };
  return { ...unsaved, missing: !question.canSkip && entry.state !== "answered" && !entry.unread };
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
  if (state.ended || meetsHidden(form, state, action)) return state;
  if (writes && isFormNote(action)) return { ...state, note: action.text ?? "" };
  const index = writes ? action.question : action.at?.page;
  const question = form.pages.find((page) => page.question === index);
  if (!question) return state;
  const before = state.entries[question.question];
  const after = entryAfter(question, before, action);
  if (after === before) return state;
  const entries = [...state.entries];
  entries[question.question] = judged(question, after);
  return { ...state, entries };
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
    const missing = askedIn(form, state).find((question) => state.entries[question].missing);
    const inDoubt = state.entries.some((entry) => entry.unread);
    return missing === undefined || inDoubt ? undefined : { to: { page: missing, fromReview: true } };
  }
  const question = form.pages.find((page) => page.question === action.at.page);
  if (!question || !settling(question, state.entries[question.question], action)) return {};
  const mayEnd = form.mayEndOnCommit && !action.at.fromReview && !action.keepOpen;
  return mayEnd ? undefined : { to: next(form, stateAfter(form, state, action), action.at) };
}
