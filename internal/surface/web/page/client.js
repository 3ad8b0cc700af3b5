import { call, deadline, Refused } from "./api.js";
import { stateAfter } from "./foresee.js";
import { released } from "./pointer.js";

/** @import { Action, BatchReply, Form, Outcome, Slot, State } from "./types.js" */
/** @typedef {{action: Action, done: (outcome: Outcome | undefined) => void}} Queued */

/** These actions are worth sending late. The last three are how an earlier release's page names its ticks. */
const KEPT = ["write", "tick", "enter", "enterField", "commit", "skip", "revert", "pick", "other", "none"];

/** A request takes further actions only while its texts are shorter than this, since the server limits its size. */
const BATCH_LENGTH = 100_000;

/**
 * Returns what is kept of actions that could not be sent. None of them may end the form behind the person's back.
 * @param {Action[]} actions
 * @returns {Queued[]}
 */
function keptForLater(actions) {
  const kept = actions.filter(({ op, kind }) => KEPT.includes(op) && (op === "write" || kind !== "message"));
  return kept.map((action) => ({ action: { ...action, keepOpen: true }, done() {} }));
}

/**
 * Names the text in a slot. The message and the note on the form are one text.
 * @type {(slot: Partial<Slot>) => string}
 */
const textName = ({ kind, question, option }) => `${kind === "message" ? "formNote" : kind} ${question} ${option ?? 0}`;

/**
 * One form's state. Actions show at once, go to the server in order, and wait in the browser while it is away.
 */
export class Client {
  /** @type {Queued[]} */
  #queue = [];
  /** This many of the first actions in the queue are on their way. */
  #sending = 0;
  #requests = 0;
  #stashed = false;
  /** This is the state as the server last gave it. */
  #confirmed;
  /** Something has been entered on another surface since the page opened. */
  sawOthers = false;
  /** @type {() => void} */
  onChange = () => {};

  /**
   * @param {string} path
   * @param {Form} form
   * @param {State} state
   */
  constructor(path, form, state) {
    this.path = path;
    this.form = form;
    const stash = localStorage.getItem(path);
    this.#stashed = stash !== null;
    this.#queue = keptForLater(JSON.parse(stash ?? "[]"));
    this.#confirmed = state;
    /** This is the state with every waiting action foreseen. */
    this.state = this.#foreseen();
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
    if (slot.kind === "formNote" || slot.kind === "message") return this.state.note;
    const entry = this.state.entries[slot.question];
    return slot.kind === "optionNote" ? (entry.optionNotes?.[slot.option] ?? "") : entry[slot.kind];
  }

  /**
   * Sends an action after those that are already waiting. It resolves to nothing if the server did not try it.
   * @param {Action} action
   * @returns {Promise<Outcome | undefined>}
   */
  act(action) {
    return new Promise((done) => {
      const last = this.#queue.length > this.#sending ? this.#queue.at(-1)?.action : undefined;
      // A later text for the same field makes the one that is waiting needless.
      if (last?.op === "write" && action.op === "write" && textName(last) === textName(action)) this.#queue.pop();
      this.#queue.push({ action: { ...action, expires: deadline() }, done });
      this.state = stateAfter(this.form, this.state, action);
      this.onChange();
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
    const requests = this.#requests;
    /** @type {State | null} */
    const state = await call(`${this.path}/state?known=${this.state.revision}`).catch((/** @type {Error} */ error) =>
      error instanceof Refused ? { ...this.state, ended: error.message } : null,
    );
    await released();
    if (!state || requests !== this.#requests) return;
    this.sawOthers = true;
    this.#confirm(state);
  }

  /** @returns {State} */
  #foreseen() {
    return this.unsent.reduce((state, action) => stateAfter(this.form, state, action), this.#confirmed);
  }

  /**
   * @param {State} state
   * @returns {void}
   */
  #confirm(state) {
    this.#confirmed = state;
    this.state = this.#foreseen();
    this.onChange();
  }

  /** @returns {Promise<void>} */
  async #flush() {
    if (this.#sending > 0) return;
    while (this.#queue.length > 0 && !this.state.ended) {
      const reply = await this.#send(this.#nextBatch());
      if (!reply) break;
      // A reply must not move what the person is in the middle of clicking.
      await released();
      this.#take(reply);
    }
    this.#sending = 0;
    if (this.#queue.length > 0) {
      for (const { done } of this.#queue) done(undefined);
      this.#queue = keptForLater(this.unsent);
      this.#confirm(this.#confirmed);
    }
    this.#stash();
  }

  /** @returns {Action[]} */
  #nextBatch() {
    const actions = [];
    let length = 0;
    for (const action of this.unsent) {
      length += action.text?.length ?? 0;
      if (actions.length > 0 && length > BATCH_LENGTH) break;
      actions.push(action);
    }
    return actions;
  }

  /**
   * Resolves to nothing if the server is away.
   * @param {Action[]} actions
   * @returns {Promise<BatchReply | undefined>}
   */
  async #send(actions) {
    this.#sending = actions.length;
    this.#requests++;
    try {
      return await call(`${this.path}/batch`, { revision: this.#confirmed.revision, actions });
    } catch (error) {
      if (!(error instanceof Refused)) return undefined;
      return { state: this.#confirmed, outcomes: actions.map(() => ({ refusal: error.message, step: {} })), diverged: true };
    }
  }

  /**
   * @param {BatchReply} reply
   * @returns {void}
   */
  #take({ state, outcomes, diverged }) {
    const tried = this.#queue.splice(0, outcomes.length);
    // What was typed ahead was typed without knowing of this change, so it must not end the form.
    for (const { action } of this.#queue) action.stale ||= diverged;
    this.sawOthers ||= diverged;
    this.#confirm(state);
    for (const [index, { done }] of tried.entries()) done(outcomes[index]);
  }

  /** @returns {void} */
  #stash() {
    const kept = this.state.ended ? [] : keptForLater(this.unsent).map((queued) => queued.action);
    try {
      if (kept.length > 0) localStorage.setItem(this.path, JSON.stringify(kept));
      else if (this.#stashed) localStorage.removeItem(this.path);
      this.#stashed = kept.length > 0;
    } catch {
      // The browser's storage is full. The open page still has the actions.
    }
  }
}
