import { call, Refused } from "./api.js";

/** @import { Action, Slot, State, Step } from "./types.js" */
/** @typedef {{taken: boolean, step: Step}} Outcome */

/** These actions are worth sending late. The last three are how an earlier release's page names its ticks. */
const KEPT = ["write", "tick", "enter", "pick", "other", "none"];

/**
 * Returns what is kept of actions that could not be sent. A form must not end behind the person's back, so each counts as
 * coming from the review, where no commit submits.
 * @param {Action[]} actions
 * @returns {Action[]}
 */
function keptForLater(actions) {
  const kept = actions.filter(({ op, kind }) => KEPT.includes(op) || (op === "enterField" && kind === "other"));
  return kept.map((action) => ({ ...action, at: action.at && { ...action.at, fromReview: true } }));
}

/**
 * Names the text in a slot. The message and the note on the form are one text.
 * @type {(slot: Partial<Slot>) => string}
 */
const textName = ({ kind, question, option }) => `${kind === "message" ? "formNote" : kind} ${question} ${option ?? 0}`;

/** @type {(action: Action, slot: Partial<Slot>) => boolean} */
const writes = (action, slot) => action.op === "write" && textName(action) === textName(slot);

/** One form's state. Actions go to the server in order, and wait in the browser while it is away. */
export class Client {
  /** @type {{action: Action, done: (outcome: Outcome) => void}[]} */
  #queue = [];
  #sending = false;
  #sent = 0;
  #stashed = false;
  /** @type {(refusal: string) => void} */
  onChange = () => {};

  /**
   * @param {string} path
   * @param {State} state
   */
  constructor(path, state) {
    this.path = path;
    this.state = state;
    const stash = localStorage.getItem(path);
    this.#stashed = stash !== null;
    for (const action of JSON.parse(stash ?? "[]")) this.#queue.push({ action, done() {} });
    addEventListener("pagehide", () => this.#stash());
  }

  /** @returns {Action[]} */
  get unsent() {
    return this.#queue.map((queued) => queued.action);
  }

  /**
   * @param {Slot} slot
   * @returns {string}
   */
  read(slot) {
    const unsent = this.unsent.findLast((action) => writes(action, slot));
    if (unsent) return unsent.text ?? "";
    if (slot.kind === "formNote" || slot.kind === "message") return this.state.note;
    const entry = this.state.entries[slot.question];
    return slot.kind === "optionNote" ? (entry.optionNotes?.[slot.option] ?? "") : entry[slot.kind];
  }

  /**
   * Sends an action after those that are already waiting.
   * @param {Action} action
   * @returns {Promise<Outcome>}
   */
  act(action) {
    return new Promise((done) => {
      const last = this.#queue.at(-1);
      const inFlight = this.#sending && this.#queue.length === 1;
      // A later text for the same field makes the one that is waiting needless.
      if (last && !inFlight && action.op === "write" && writes(last.action, action)) this.#queue.pop();
      this.#queue.push({ action, done });
      void this.#flush();
    });
  }

  /**
   * Sends what waits, or else takes in what was entered elsewhere.
   * @returns {Promise<void>}
   */
  async poll() {
    if (this.state.ended) return;
    if (this.#queue.length > 0) return this.#flush();
    const sent = this.#sent;
    /** @type {State | null} */
    const state = await call(`${this.path}/state?known=${this.state.revision}`).catch((/** @type {Error} */ error) =>
      error instanceof Refused ? { ...this.state, ended: error.message } : null,
    );
    if (!state || sent !== this.#sent) return;
    this.state = state;
    this.onChange("");
  }

  /** @returns {Promise<void>} */
  async #flush() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#queue.length > 0 && !this.state.ended) {
      const { action, done } = this.#queue[0];
      this.#sent++;
      try {
        this.state = await call(`${this.path}/actions`, { revision: this.state.revision, ...action });
      } catch (error) {
        if (!(error instanceof Refused)) break;
        this.state = { ...this.state, refusal: error.message, step: {} };
      }
      if (!this.state.ended) this.#queue.shift();
      this.onChange(this.state.refusal);
      done({ taken: !this.state.refusal, step: this.state.step });
    }
    for (const { done } of this.#queue) done({ taken: false, step: {} });
    this.#queue = keptForLater(this.unsent).map((action) => ({ action, done() {} }));
    this.#sending = false;
    this.#stash();
  }

  /** @returns {void} */
  #stash() {
    const kept = this.state.ended ? [] : keptForLater(this.unsent);
    try {
      if (kept.length > 0) localStorage.setItem(this.path, JSON.stringify(kept));
      else if (this.#stashed) localStorage.removeItem(this.path);
      this.#stashed = kept.length > 0;
    } catch {
      // The browser's storage is full. The open page still has the actions.
    }
  }
}
