// Only the server can read a number or a date, and the page cannot turn before that. A text that is typed while a request is on its
// way has to wait for that one's reply, and then for its own. So the page also asks at once how it will be read.

import { released } from "./pointer.js";

/** @import { Entry, State } from "./types.js" */
/** @typedef {{text: string, read?: Pick<Entry, "reading" | "plain">}} Asked */

/** A browser has six connections to a host, and these requests must leave some for the others. */
const MOST_AT_ONCE = 3;
const GIVE_UP_MS = 3000;

/** The readings of texts that have yet to be saved. */
export class EarlyReadings {
  /**
   * This is each question's last text.
   * @type {Map<number, Asked>}
   */
  #last = new Map();
  /** @type {Set<Promise<unknown>>} */
  #underWay = new Set();

  /**
   * @param {string} path
   * @param {() => void} onRead
   */
  constructor(path, onRead) {
    this.path = path;
    this.onRead = onRead;
  }

  /**
   * @param {number} question
   * @returns {void}
   */
  forget(question) {
    this.#last.delete(question);
  }

  /**
   * A failure is not reported, since the reply to the save brings the reading too.
   * @param {number} question
   * @param {string} text
   * @returns {Promise<void>}
   */
  async ask(question, text) {
    /** @type {Asked} */
    const asked = { text };
    this.#last.set(question, asked);
    if (this.#underWay.size >= MOST_AT_ONCE) await Promise.race(this.#underWay);
    if (this.#last.get(question) !== asked) return;
    const request = { method: "POST", body: JSON.stringify({ question, text }), signal: AbortSignal.timeout(GIVE_UP_MS) };
    const reply = fetch(`${this.path}/reading`, request)
      .then((response) => response.json())
      .catch(() => undefined);
    this.#underWay.add(reply);
    const read = await reply;
    this.#underWay.delete(reply);
    await released();
    if (!read?.reading || this.#last.get(question) !== asked) return;
    asked.read = read;
    this.onRead();
  }

  /**
   * Returns a state in which the texts that have been read are answers.
   * @param {State} state
   * @returns {State}
   */
  addTo(state) {
    if (state.ended || this.#last.size === 0) return state;
    const entries = state.entries.map((entry, question) => {
      const { text, read } = this.#last.get(question) ?? {};
      if (!read || !entry.unread || entry.text !== text) return entry;
      return /** @type {Entry} */ ({ ...entry, ...read, state: "answered", replaceable: true, unread: false });
    });
    return { ...state, entries };
  }
}
