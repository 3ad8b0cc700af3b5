import { call } from "./api.js";
import { button, el } from "./dom.js";
import { released } from "./pointer.js";
import { answerLines } from "./review.js";

/** @import { FormView } from "./form.js" */
/** @import { Handlers, Question } from "./types.js" */

/** A question's earlier answer. That of a follow-up depends on the answers that lead to it, so it is fetched each time. */
export class Offer {
  element = el("div", {});
  /**
   * These are for the question's fields. Without an offer the key stays free there, because on macOS it types a character.
   * @type {Handlers}
   */
  handlers = {};
  /** @type {string | undefined} */
  #key;
  /** @type {Promise<void> | undefined} */
  #loading;

  /**
   * @param {FormView} view
   * @param {Question} question
   * @param {() => unknown} taken This is called once the answer is filled in.
   */
  constructor(view, question, taken) {
    this.view = view;
    this.taken = taken;
    if (question.showIf) this.#loading = this.#load(question.question);
    else this.#show(question.offer);
  }

  /**
   * @param {number} question
   * @returns {Promise<void>}
   */
  async #load(question) {
    const { client } = this.view;
    this.handlers.takeEarlier = () => this.take();
    await client.caughtUp();
    const offer = await call(`${client.path}/offer?question=${question}`).catch(() => null);
    await released();
    this.#loading = undefined;
    this.#show(offer);
  }

  /**
   * @param {Question["offer"]} offer
   * @returns {void}
   */
  #show(offer) {
    delete this.handlers.takeEarlier;
    if (!offer) return;
    this.#key = offer.key;
    this.handlers.takeEarlier = () => this.take();
    const answers = el("div", { class: "answers" }, ...answerLines(offer.items));
    const take = button("Take this answer", () => this.take());
    this.element.append(el("div", { class: "block earlier" }, el("h3", {}, offer.heading), answers, take));
  }

  /** @returns {void} */
  take() {
    if (this.#loading) {
      void this.view.keyboard.ahead.waitFor(this.#takeOnceLoaded());
      return;
    }
    this.view.do({ op: "earlier", offer: this.#key }, async (wasTaken) => {
      if (wasTaken) this.taken();
      else await this.view.reloadOffers();
    });
  }

  /**
   * Resolves to whether the question is still in view, for the keys that were typed meanwhile.
   * @returns {Promise<boolean>}
   */
  async #takeOnceLoaded() {
    await this.#loading;
    if (this.element.isConnected) this.take();
    return this.element.isConnected;
  }
}
