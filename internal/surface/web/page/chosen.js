import { button, el } from "./dom.js";

/** @import { Entry } from "./types.js" */

/** The line names this many options, and counts the rest. */
const MAX_NAMED = 50;

/** The line above a long list that names what is chosen among the options that are not shown. */
export class ChosenList {
  element = el("p", { class: "chosen", hidden: true });
  /**
   * These are the names of the rows that have been shown, and of those that the server has named.
   * @type {Map<number, string>}
   */
  names = new Map();
  #drawn = "";

  /**
   * @param {boolean} several
   * @param {(index: number) => unknown} goTo
   */
  constructor(several, goTo) {
    this.verb = several ? "Ticked" : "Chosen";
    this.goTo = goTo;
  }

  /**
   * @param {Entry} entry
   * @param {(index: number) => boolean} isShown
   * @returns {void}
   */
  paint({ chosen, chosenNames }, isShown) {
    for (const [at, name] of (chosenNames ?? []).entries()) this.names.set(chosen[at], name);
    const elsewhere = chosen.filter((index) => !isShown(index));
    const named = elsewhere.slice(0, MAX_NAMED);
    const names = named.map((index) => this.names.get(index) ?? `Option ${index + 1}`);
    if (`${elsewhere} ${names}` === this.#drawn) return;
    this.#drawn = `${elsewhere} ${names}`;
    this.element.hidden = elsewhere.length === 0;
    this.element.replaceChildren(`${this.verb}, not shown below:`);
    for (const [at, index] of named.entries()) this.element.append(button(names[at], () => this.goTo(index)));
    if (elsewhere.length > MAX_NAMED) this.element.append(`and ${elsewhere.length - MAX_NAMED} more, which the review lists`);
  }
}
