import { button, el, setHTML, setText } from "./dom.js";
import { askedIn, labelOf, REVIEW } from "./followups.js";
import { drawMark } from "./round.js";

/** @import { FormView } from "./form.js" */
/** @import { Entry, Question } from "./types.js" */
/** @typedef {{question: Question, element: HTMLElement, mark: HTMLElement, name: HTMLElement, number?: number}} Tab */

const MARKS = { answered: "✓", default: "◐", skipped: "–", unanswered: "○", "no longer asked": "×" };

/** @type {(entry: Entry) => keyof typeof MARKS} */
const stateOf = (entry) => (entry.source === "default" ? "default" : entry.state);

/** A tab for each question that is asked, and one for the review. */
export class Tabs {
  /** @type {Tab[]} */
  #tabs;
  #review;

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
    this.#tabs = view.form.pages.map((question) => {
      const mark = el("span", { class: "mark", role: "img" });
      const name = el("span", { class: "tab-name" });
      const element = button("", () => view.goTo({ page: question.question, fromReview: false }));
      element.append(mark, name, drawMark(question.mark) ?? "");
      return { question, element, mark, name };
    });
    this.#review = button(view.form.words.review, () => view.goTo({ page: REVIEW, fromReview: false }));
    this.element = el("nav", { "aria-label": "Questions" }, ...this.#tabs.map((tab) => tab.element), this.#review);
  }

  /**
   * A question that is hidden while it is in view keeps its tab, without a number, until the person leaves it.
   * @returns {void}
   */
  paint() {
    const { form, client, at } = this.view;
    const asked = askedIn(form, client.state);
    for (const [page, tab] of this.#tabs.entries()) {
      const number = asked.indexOf(page) + 1;
      const state = number ? stateOf(client.state.entries[page]) : "no longer asked";
      tab.element.hidden = !number && page !== at.page;
      tab.element.ariaCurrent = page === at.page ? "step" : null;
      if (number !== tab.number) setHTML(tab.name, `${number ? `${number}. ` : ""}${labelOf(tab.question, number)}`);
      tab.number = number;
      setText(tab.mark, MARKS[state]);
      tab.mark.ariaLabel = state;
      tab.mark.dataset.state = state;
    }
    this.#review.ariaCurrent = at.page === REVIEW ? "step" : null;
  }

  /** @returns {void} */
  scrollToCurrent() {
    this.element.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
