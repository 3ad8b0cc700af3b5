import { button, el, onKey, rendered } from "./dom.js";
import { Field } from "./field.js";
import { OptionList } from "./options.js";
import { answerLines } from "./review.js";

/** @import { FormView } from "./form.js" */
/** @import { Page } from "./types.js" */

/** @type {(label: string, html: string) => HTMLElement | false} */
const block = (label, html) =>
  html !== "" && el("div", { class: `block ${label.toLowerCase()}` }, el("h3", {}, label), rendered("div", { class: "prose" }, html));

/**
 * @param {FormView} view
 * @param {number} q
 * @returns {Page}
 */
export function questionPage(view, q) {
  const { client, form } = view;
  const question = form.questions[q];
  const remarks = [`Question ${q + 1} of ${form.questions.length}`, question.several && "choose any", question.canSkip && "optional"];
  const heading = el(
    "h2",
    { tabindex: "-1" },
    rendered("span", {}, question.labelHTML),
    el("small", {}, remarks.filter(Boolean).join(" · ")),
  );
  const commit = () => view.commit();
  const list = question.isText ? undefined : new OptionList(view, q);
  const text = question.isText
    ? new Field(
        client,
        { kind: "text", question: q },
        { label: "Your answer", placeholder: question.placeholder, commit, leave: () => heading.focus() },
      )
    : undefined;
  const focus = () => (list ? void list.focus() : text?.open({ preventScroll: true }));
  const note = new Field(
    client,
    { kind: "note", question: q },
    { label: "Your note on this question", tucked: true, commit: focus, leave: focus },
  );
  const skip = async () => (await client.act({ op: "skip", question: q })) && view.advance();
  const takeOffer = async () => (await client.act({ op: "earlier", question: q })) && focus();
  const offer =
    question.offer !== null &&
    el(
      "div",
      { class: "block earlier" },
      el("h3", {}, question.offer.heading),
      el("div", { class: "answers" }, ...answerLines(question.offer.items)),
      button("Take this answer", takeOffer),
    );
  text?.input.addEventListener("keydown", (event) => {
    if (!offer || !event.altKey || event.code !== "KeyP") return;
    event.preventDefault();
    void takeOffer();
  });
  const skipped = el("p", { class: "muted" }, "Skipped. Answer it to change that.");
  // Next, like Tab in the terminal, chooses nothing.
  const onward = button("", () => (view.submitsOnCommit ? commit() : view.next()), { class: "primary" });

  const element = el(
    "div",
    {},
    heading,
    block("Context", question.contextHTML),
    rendered("div", { id: "prompt", class: "prose" }, question.promptHTML),
    block("Explanation", question.bodyHTML),
    block("Recommendation", question.recommendationHTML),
    block("Caveats", question.caveatsHTML),
    offer,
    list?.element,
    text?.element,
    skipped,
    note.element,
    el(
      "div",
      { class: "actions" },
      q > 0 && button("Back", () => view.turn(-1)),
      button("Add a note", () => note.open()),
      question.canSkip && button("Skip", skip),
      onward,
    ),
  );
  text?.input.setAttribute("aria-describedby", "prompt");
  return {
    element,
    focus,
    paint() {
      for (const part of [list, text, note]) part?.paint();
      skipped.hidden = client.state.entries[q].state !== "skipped";
      onward.textContent = view.submitsOnCommit ? "Submit" : "Next";
    },
    key: (event) =>
      list?.key(event) || onKey({ c: () => note.open(), s: skip, p: takeOffer, ...(event.target === heading && { Enter: focus }) }, event),
  };
}
