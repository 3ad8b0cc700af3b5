import { isFormNote } from "./foresee.js";

/** @import { FormView } from "./form.js" */
/** @import { Action, Entry, State } from "./types.js" */

/**
 * Returns the action that brings back an entry's ticks or order, and whose choice they were.
 * @param {Entry} entry
 * @returns {Action}
 */
export function revertTo({ chosen, state, source }) {
  return { op: "revert", rows: chosen, skipped: state === "skipped", source: state === "answered" ? source : "" };
}

/**
 * Lists the actions that bring a question back to how it was.
 * @param {number} question
 * @param {Entry} then
 * @param {Entry} now
 * @returns {Action[]}
 */
function undoEntry(question, then, now) {
  /** @type {Action[]} */
  const actions = [];
  for (const kind of /** @type {const} */ (["text", "other", "note"])) {
    if (then[kind] !== now[kind]) actions.push({ op: "write", kind, question, text: then[kind] });
  }
  if (then.message !== now.message) actions.push({ op: "write", kind: "message", about: true, question, text: then.message });
  for (const option of Object.keys(now.optionNotes ?? {}).map(Number)) {
    const text = then.optionNotes?.[option] ?? "";
    if (text !== now.optionNotes?.[option]) actions.push({ op: "write", kind: "optionNote", question, option, text });
  }
  /** @type {(entry: Entry) => string} */
  const choice = ({ chosen, state, source }) => `${chosen} ${state} ${state === "answered" && source}`;
  if (choice(then) !== choice(now)) actions.push(revertTo(then));
  return actions;
}

/** Notes what some actions touch, so that they can be taken back without undoing what was entered elsewhere. */
export class Checkpoint {
  /** @type {Action[]} */
  #actions = [];

  /** @param {FormView} view */
  constructor(view) {
    this.client = view.client;
    /** @type {State} */
    this.state = view.client.state;
  }

  /**
   * @param {Action} action
   * @returns {void}
   */
  note(action) {
    this.#actions.push(action);
  }

  /** @returns {void} */
  restore() {
    const now = this.client.state;
    const acceptedAll = this.#actions.some(({ op }) => op === "acceptRecommended");
    // A follow-up goes first, because taking back the answer that opened it hides it.
    for (const [question, entry] of [...now.entries.entries()].reverse()) {
      const touched = this.#actions.some(({ at }) => at?.page === question) || (acceptedAll && entry.source === "recommended");
      const undoing = touched ? undoEntry(question, this.state.entries[question], entry) : [];
      for (const action of undoing) void this.client.act({ ...action, at: { page: question, fromReview: false } });
    }
    const note = this.#actions.find(isFormNote);
    if (note) void this.client.act({ ...note, op: "write", text: this.state.note });
  }
}
