import { call, Refused } from "./api.js";

/** @import { Action, Slot, State } from "./types.js" */

/** What is worth sending late. Going on or submitting must not happen behind the person's back. */
const KEPT = ["write", "pick", "other", "none"];

/** @type {(action: Action, slot: Partial<Slot>) => boolean} */
const writes = (action, slot) =>
  action.op === "write" && action.kind === slot.kind && action.question === slot.question && action.option === slot.option;

/** One form's state. Actions go to the server in order, and wait in the browser while it is away. */
export class Client {
  /** @type {{action: Action, done: (taken: boolean) => void}[]} */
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
    if (slot.kind === "formNote") return this.state.note;
    const entry = this.state.entries[slot.question];
    return slot.kind === "optionNote" ? (entry.optionNotes?.[slot.option ?? 0] ?? "") : entry[slot.kind];
  }

  /**
   * Resolves to whether the action was taken.
   * @param {Action} action
   * @returns {Promise<boolean>}
   */
  act(action) {
    return new Promise((done) => {
      const last = this.#queue.at(-1);
      const inFlight = this.#sending && this.#queue.length === 1;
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
        this.state = { ...this.state, refusal: error.message };
      }
      if (!this.state.ended) this.#queue.shift();
      this.onChange(this.state.refusal);
      done(!this.state.refusal);
    }
    for (const { done } of this.#queue) done(false);
    this.#queue = this.#queue.filter(({ action }) => KEPT.includes(action.op));
    this.#sending = false;
    this.#stash();
  }

  /** @returns {void} */
  #stash() {
    const kept = this.state.ended ? [] : this.unsent.filter((action) => KEPT.includes(action.op));
    try {
      if (kept.length > 0) localStorage.setItem(this.path, JSON.stringify(kept));
      else if (this.#stashed) localStorage.removeItem(this.path);
      this.#stashed = kept.length > 0;
    } catch {
      // Storage is full; the open page still has it.
    }
  }
}
