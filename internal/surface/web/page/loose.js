/** @import { FormView } from "./form.js" */

/** Text that was typed outside a field. The server keeps it, in case it never gets into one. */
export class LooseText {
  /** This is the last sentence, which the next field that is opened offers. */
  last = "";
  #kept = "";
  /** This is being typed where no list hears it: into a filter that matches nothing, or while keys are ignored. */
  #unheard = "";
  #restTimer = 0;

  /**
   * @param {FormView} view
   * @param {() => boolean} isInProse This reports whether a sentence is being typed into a list.
   */
  constructor(view, isInProse) {
    this.view = view;
    this.isInProse = isInProse;
    addEventListener("pagehide", () => this.keep());
    // A phone may end a tab in the background without another word.
    document.addEventListener("visibilitychange", () => document.hidden && this.keep());
  }

  /**
   * Has the server keep all that there is so far.
   * @returns {void}
   */
  keep() {
    const unheard = this.#unheard.trim();
    this.#unheard = "";
    this.#send(this.last);
    this.#send(unheard);
    if (unheard && !this.isInProse()) this.last = unheard;
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  #send(text) {
    if (!text || text === this.#kept) return;
    this.#kept = text;
    void this.view.client.act({ op: "write", kind: "loose", text });
  }

  /**
   * Follows a sentence that no list hears, while it is being typed. Each call replaces the last.
   * @param {string} text
   * @returns {void}
   */
  follow(text) {
    this.#unheard = text;
    this.keepAfterRest();
  }

  /**
   * This is `follow` for a text that no hint quotes. If it is short, it may be a search, or commands that were typed ahead.
   * @param {string} text
   * @returns {void}
   */
  followPhrase(text) {
    const bytes = new TextEncoder().encode(text.trim()).length;
    this.follow(bytes >= this.view.form.typing.minPhraseBytes ? text : "");
  }

  /**
   * Kept text is never erased, so keeping it at each key would keep every slip that was corrected.
   * @returns {void}
   */
  keepAfterRest() {
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => this.keep(), this.view.form.typing.pauseMS);
  }
}
