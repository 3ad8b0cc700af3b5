import { button, el, rendered, setText } from "./dom.js";
import { Field } from "./field.js";
import { next } from "./foresee.js";
import { Message } from "./message.js";
import { OptionList } from "./options.js";
import { answerLines } from "./review.js";
import { drawMark, drawRecap } from "./round.js";
import { Spares } from "./unsent.js";

/** @import { FormView } from "./form.js" */
/** @import { Block, Entry, Handlers, Page, Question } from "./types.js" */

/**
 * @param {Block} block
 * @returns {HTMLElement}
 */
function drawBlock({ label, textHTML, changed }) {
  if (!label) return rendered("div", { id: "prompt", class: "prose" }, textHTML);
  return el(
    "div",
    { class: `block ${label.toLowerCase().replaceAll(" ", "-")}` },
    el("h3", {}, label, drawMark(changed && "changed")),
    rendered("div", { class: "prose" }, textHTML),
  );
}

/**
 * @param {NonNullable<Question["offer"]>} offer
 * @param {() => unknown} take
 * @returns {HTMLElement}
 */
function drawOffer(offer, take) {
  const answers = el("div", { class: "answers" }, ...answerLines(offer.items));
  return el("div", { class: "block earlier" }, el("h3", {}, offer.heading), answers, button("Take this answer", take));
}

/**
 * @param {FormView} view
 * @param {Question} question
 * @returns {Page}
 */
export function questionPage(view, question) {
  /** @type {() => Entry} */
  const entry = () => view.client.state.entries[question.question];
  /** @type {() => boolean} */
  const submits = () => view.client.state.endsOnCommit && !view.at.fromReview;
  const skip = () => view.do({ op: "skip", keepOpen: true });

  /**
   * @param {number} [row]
   * @returns {void}
   */
  function focus(row) {
    void list?.focus(row);
    input?.open({ preventScroll: true });
  }

  /** @returns {void} */
  function takeEarlier() {
    view.do({ op: "earlier", offer: question.offer?.key }, async (taken) => {
      if (taken) focus();
      else await view.reloadOffers();
    });
  }

  /**
   * Next chooses nothing, like Tab in the terminal. Nor does Submit, so a default that was left alone stays a default.
   * @returns {void}
   */
  function goOnward() {
    if (list?.asksForOther()) return;
    if (submits()) view.do({ op: entry().state === "unanswered" ? "commit" : "keep" });
    else view.goTo(next(view.form, view.at));
  }

  // Without an offer the key stays free, because on macOS it types a character.
  /** @type {Handlers} */
  const handlers = question.offer ? { takeEarlier } : {};
  const subtitle = el("small", {});
  const heading = el("h2", { tabindex: "-1" }, rendered("span", {}, question.labelHTML), drawMark(question.mark), subtitle);
  const list = question.choices && new OptionList(view, question, question.choices, handlers);
  const input =
    question.input && new Field(view, question.input, { placeholder: question.placeholder, leave: () => heading.focus(), handlers });
  const note = new Field(view, question.note, { tucked: true, leave: () => focus(list?.focusedIndex), handlers });
  const message = new Message(view, question.message, () => focus(list?.focusedIndex));
  const spares = new Spares(view, question.question);
  const skipped = el("p", { class: "muted" }, view.form.words.skipped);
  const onwardButton = button("", goOnward, { class: "primary", "data-turns": "onward" });
  input?.input.setAttribute("aria-describedby", "prompt");

  const actions = el(
    "div",
    { class: "actions" },
    question.number > 1 && button("Back", () => view.turn(-1), { "data-turns": "back" }),
    button("Add a note", () => note.open()),
    message.opener,
    question.canSkip && button("Skip", skip),
    onwardButton,
  );
  const offer = question.offer && drawOffer(question.offer, takeEarlier);
  const blocks = [drawRecap(question.recap), ...question.blocks.map(drawBlock)];
  const written = [note.element, message.element, spares.element];
  return {
    element: el("div", {}, heading, ...blocks, offer, list?.element, input?.element, skipped, ...written, actions),
    scope: "question",
    list: list ?? undefined,
    input: input ?? undefined,
    message: message.field,
    focus,
    open: (slot) => list?.open(slot),
    paint() {
      for (const part of [list, input, note, message, spares]) part?.paint();
      skipped.hidden = entry().state !== "skipped";
      setText(subtitle, skipped.hidden ? question.subtitle : `${question.subtitle} · skipped`);
      setText(onwardButton, submits() ? "Submit" : "Next");
      onwardButton.toggleAttribute("data-ends", submits());
    },
    handlers: (target) => ({
      note: () => note.open(),
      sendBack: () => message.open(),
      skip,
      takeEarlier,
      ...(target === heading && { enter: () => focus() }),
      ...list?.handlers(target),
    }),
  };
}
