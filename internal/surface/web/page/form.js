import { call } from "./api.js";
import { Below } from "./below.js";
import { Client } from "./client.js";
import { button, el, modal, rendered, setText } from "./dom.js";
import { Ending } from "./ending.js";
import { askedIn, nearest, next, REVIEW, turn } from "./followups.js";
import { confirms, isFilled, meetsHidden, settlesValue, stepOf } from "./foresee.js";
import { Keyboard } from "./keyboard.js";
import { Keys } from "./keys.js";
import { news } from "./news.js";
import { guardQuickClicks } from "./pointer.js";
import { questionPage } from "./question.js";
import { reviewPage } from "./review.js";
import { isTouch } from "./screen.js";
import { Tabs } from "./tabs.js";
import { notEnded, onceBack, whileAway } from "./unconfirmed.js";
import { Uploads } from "./uploads.js";
import { Viewed } from "./viewed.js";
import { afterViewer, closeViewer, enlargeFirst } from "./viewer.js";

/** @import { Action, Form, Outcome, Page, Position, Step } from "./types.js" */

const VALUE_NOT_READ = "A number or a date can be read only when parley's server is back. Your text is kept";
const REVIEW_NOT_SEEN = "Enter was ignored, as the review had only just appeared. Look it over, then submit.";

/** One form: its tabs and the page in view. It sends actions, and goes where their steps lead. */
export class FormView {
  /** @type {Position} */
  at = { page: REVIEW, fromReview: false };
  /**
   * This question is in view, or was the last to be.
   * @type {number | undefined}
   */
  lastQuestion;
  /** @type {Page | undefined} */
  page;
  /** The person has been told of this many texts that were changed in two places. */
  #clashesTold = 0;
  /** The form's note was last opened as a message, to send the form back. */
  isMessage = false;
  /** The filter has guessed a match, or numbers that were meant as an order were none. */
  mayBeUnmeant = false;
  /** The last action would have submitted the form, had the person seen its answer. */
  #stopsForReview = false;
  /**
   * This is the last action that was waited for.
   * @type {Action | undefined}
   */
  #awaited;
  /** The person has tried to end the form here, and the server did not say that it took that. */
  triedToEnd = false;
  #news = el("div", {});

  /**
   * @param {HTMLElement} main
   * @param {string} id
   * @returns {Promise<FormView>}
   */
  static async open(main, id) {
    const path = `/api/forms/${id}`;
    const [form, state] = await Promise.all([call(`${path}/pages`), call(`${path}/state`)]);
    return new FormView(main, form, new Client(path, form, state));
  }

  /**
   * @param {HTMLElement} main
   * @param {Form} form
   * @param {Client} client
   */
  constructor(main, form, client) {
    this.main = main;
    this.form = form;
    this.client = client;
    this.keys = new Keys(form.keys);
    this.uploads = new Uploads(this);
    this.viewed = new Viewed(this);
    this.ending = new Ending(this);
    this.restored = client.state.touched;
    this.title = form.title || "Questions";
    this.tabs = new Tabs(this);
    this.content = el("div", { class: "content" });
    this.below = new Below(this);
    this.notice = el("p", { class: "notice", role: "status" });
    main.replaceChildren(
      el("h1", {}, this.title),
      el("p", { class: "muted origin" }, form.origin),
      rendered("div", { class: "prose description" }, form.descriptionHTML),
      el("div", { class: "form" }, this.tabs.element, this.content, this.#drawExtras()),
      el("div", { class: "dock" }, this.below.hint),
      this.notice,
    );
    this.keyboard = new Keyboard(this, {
      previousPage: () => this.turn(-1),
      nextPage: () => this.turn(1),
      acceptAll: () => this.do({ op: "acceptRecommended" }),
      cancel: () => this.#askToCancel(),
      help: () => this.#showHelp(),
      enlarge: ({ key }) => this.#enlarge(key),
    });
    afterViewer.take = (frame, sentence) => {
      this.viewed.note(frame);
      if (sentence) this.keyboard.typing.takeAsProse(sentence);
      else this.keyboard.typing.reset();
    };
    guardQuickClicks(
      () => this.page,
      (first) => this.#turnAgain(first),
    );
    // Closing an enlarged picture goes back to an entry of the history that may name an earlier place.
    addEventListener("popstate", () => this.notePlace());
    client.onChange = () => this.#paint();
    client.onNotApplied = (question) => this.#tellNotApplied(question);
    client.onReplaced = (questions) => this.#tellReplaced(questions);
    if (client.state.ended) this.#end();
    else this.#resume();
  }

  /**
   * Opens the question at which the form starts, or after a reload the page that was in view.
   * @returns {void}
   */
  #resume() {
    /** @type {{at?: Position, isMessage?: boolean}} */
    const { at, isMessage = false } = history.state ?? {};
    this.isMessage = isMessage;
    if (this.client.state.touched && this.form.round.length === 0) this.say(this.form.words.draftRestored);
    this.goTo(at ?? { page: this.form.start, fromReview: false });
  }

  /**
   * Notes where the person is, for a reload.
   * @returns {void}
   */
  notePlace() {
    try {
      history.replaceState({ at: this.at, isMessage: this.isMessage }, "");
    } catch {
      // Safari refuses this after a hundred quick turns of the page.
    }
  }

  /** @returns {HTMLElement} */
  #drawExtras() {
    const recommends = this.form.pages.some(({ choices }) => choices?.recommended.length || choices?.rank?.advised);
    return el(
      "div",
      { class: "extras" },
      recommends && button("Accept all recommended", () => this.do({ op: "acceptRecommended" })),
      button("Keys", () => this.#showHelp(), { class: "by-key" }),
      button("Cancel the form", () => this.#askToCancel()),
    );
  }

  /** @returns {void} */
  #showHelp() {
    this.keys.showHelp(this.page?.rank ? ["filter"] : []);
  }

  /**
   * Enlarges the picture of the option that has the focus, or else the first on the page.
   * @param {string} key
   * @returns {void}
   */
  #enlarge(key) {
    enlargeFirst([document.activeElement?.closest(".option"), this.content, this.main], key);
  }

  /**
   * @param {string} message
   * @param {boolean} [isOnPage] The page shows the same, so only a screen reader is told.
   * @returns {void}
   */
  say(message, isOnPage = false) {
    this.notice.classList.toggle("spoken", isOnPage);
    setText(this.notice, message);
  }

  /**
   * @param {number} question
   * @returns {void}
   */
  #tellNotApplied(question) {
    const { name } = this.form.pages[question];
    const told = news(`Your choice for "${name}" was not applied, because that question was changed somewhere else meanwhile.`);
    if (!this.#news.textContent.includes(told.textContent)) this.#news.append(told);
    this.say("A choice that you made here was not applied. The top of the page says which.");
  }

  /**
   * @param {number[]} questions
   * @returns {void}
   */
  #tellReplaced(questions) {
    const place = askedIn(this.form, this.client.state).findIndex((question) => questions.includes(question));
    if (place >= 0) this.say(this.form.words.changedElsewhere.replace("%s", `${place + 1}`));
  }

  /**
   * Says that an action got no answer, and later what became of it.
   * @param {Action} action
   * @returns {Promise<void>}
   */
  async #tellUnconfirmed(action) {
    const { client } = this;
    const verdict = notEnded(this.form, action);
    if (client.shutOut) this.say(`${client.isInDoubt ? "" : verdict} ${client.shutOut}`.trim());
    else this.say(whileAway(verdict));
    if (!verdict || !client.isInDoubt) return;
    await client.outOfDoubt();
    if (action === this.#awaited && !client.state.ended) this.say(onceBack(verdict));
  }

  /**
   * Sends an action and follows its step: at once if that can be foreseen, and else when the server has answered.
   * @param {Action} bare
   * @param {(taken: boolean) => unknown} [then] This runs after a step that was waited for, and before any key typed meanwhile.
   * @returns {void}
   */
  do(bare, then) {
    const action = { ...bare, at: this.at };
    if (meetsHidden(this.form, this.client.state, action)) {
      this.goTo(nearest(this.form, this.client.state, this.at));
      this.keyboard.astray.start(this.form.words.hidden);
      return;
    }
    if (this.#waitsForFiles(action)) return;
    // Ticks and texts from somewhere else that are out of view have to pass the review.
    const mayHide = this.form.mayEndOnCommit && (this.client.sawOthers || this.restored);
    if (mayHide && this.page?.list && !this.page.list.showsAllEntered) action.keepOpen = true;
    const hasUnseenFile = this.uploads.wouldBeMissed || this.uploads.hasJustArrived || this.page?.attachments?.showsAll === false;
    if (this.form.mayEndOnCommit && hasUnseenFile) action.keepOpen = true;
    if (this.form.mayEndOnCommit && this.page?.list && this.mayBeUnmeant) action.keepOpen = true;
    const onValue = settlesValue(this.form, this.client.state, action);
    if (onValue) action.unseen = !this.page?.value?.readingWasSeen;
    const wouldSubmit = this.form.mayEndOnCommit && !this.at.fromReview && confirms(action);
    this.#stopsForReview = wouldSubmit && Boolean(action.keepOpen || action.unseen);
    this.keyboard.typing.note(action);
    const step = stepOf(this.form, this.client.state, action);
    if (onValue && !step?.to) {
      void this.keyboard.ahead.waitFor(this.#followValue(action));
      return;
    }
    if (!step) {
      const followed = this.#followServer(action, this.client.act(action), this.page, then);
      void this.keyboard.ahead.waitFor(followed, !action.offer && action.op !== "swap");
      return;
    }
    // The page goes on as if the form stays open, so the server must not end it.
    const outcome = this.client.act({ ...action, keepOpen: true, stale: true });
    this.#follow(step);
    const problem = !step.to && confirms(action) && this.client.state.entries[action.at.page].problem;
    if (problem) this.keyboard.astray.start(problem, { mendable: true });
    else void this.#tellOutcome(action, outcome);
  }

  /**
   * Says that an action which was foreseen was refused, or how a number or a date was read if the page turned before that showed.
   * @param {Action} action
   * @param {Promise<Outcome | undefined>} sent
   * @returns {Promise<void>}
   */
  async #tellOutcome({ unseen }, sent) {
    const wasTakenBack = this.keyboard.typing.watchRun();
    const { refusal, step } = (await sent) ?? {};
    if (wasTakenBack()) return;
    if (refusal) this.say(refusal);
    else if (unseen && step?.notice && !this.notice.textContent) this.say(step.notice);
  }

  /**
   * Reports whether an action depends on a file that is not attached yet, and has then dealt with it.
   * @param {Action} action
   * @returns {boolean}
   */
  #waitsForFiles(action) {
    const sends = action.op === "submit" || action.op === "return" || (action.op === "enterField" && action.kind === "message");
    if (sends && this.uploads.wouldBeMissed) {
      const reason = this.uploads.explainHold();
      this.say(reason);
      this.keyboard.glance.start(reason);
      return true;
    }
    const question = this.form.pages[this.at.page];
    if (!confirms(action) || !question?.input || question.value || !this.uploads.isSendingTo(question.question)) return false;
    if (isFilled(question, this.client.state.entries[question.question])) return false;
    // The file will answer the question when it arrives. Until then the sheet would skip it, or refuse to go on.
    this.goTo(next(this.form, this.client.state, this.at));
    if (this.at.page === REVIEW) this.keyboard.glance.start(REVIEW_NOT_SEEN);
    return true;
  }

  /**
   * Resolves to whether the keys that were typed meanwhile still have a form to go to.
   * @param {Action} action
   * @param {Promise<Outcome | undefined>} sent
   * @param {Page | undefined} page This was in view when the action was sent.
   * @param {(taken: boolean) => unknown} [then]
   * @returns {Promise<boolean>}
   */
  async #followServer(action, sent, page, then) {
    this.#awaited = action;
    const outcome = await sent;
    this.triedToEnd ||= !outcome && notEnded(this.form, action) !== "";
    if (!outcome && this.client.state.ended) this.ending.paint();
    if (!outcome && !this.client.state.ended) void this.#tellUnconfirmed(action);
    if (!outcome || this.client.state.ended) return false;
    // If the person has turned the page meanwhile, the step would pull them away.
    if (page === this.page) this.#follow(outcome.step);
    if (page === this.page) await then?.(!outcome.refusal);
    if (outcome.refusal) this.say(outcome.refusal);
    if (outcome.refusal === this.form.words.hidden) this.keyboard.astray.start(outcome.refusal);
    // Keys that were typed ahead counted on the action being taken.
    return !outcome.refusal || Boolean(outcome.step.to);
  }

  /**
   * Follows the commit of a number or a date. If it is refused, what is typed straight after it was meant for the next question.
   * @param {Action & {at: Position}} action
   * @returns {Promise<boolean>}
   */
  async #followValue(action) {
    const sent = this.client.act(action);
    const { page } = this;
    await Promise.race([sent, this.client.allRead()]);
    if (page === this.page && this.#foreseesAfterAll(action)) {
      void this.#tellOutcome(action, sent);
      return true;
    }
    const wentOn = await this.#followServer(action, sent, page);
    if (wentOn || this.client.state.ended) return wentOn;
    page?.value?.showProblem();
    page?.value?.selection.select();
    const notRead = this.client.state.endsOnCommit && !this.at.fromReview ? `${VALUE_NOT_READ}.` : `${VALUE_NOT_READ}, and Next goes on.`;
    this.keyboard.astray.start((await sent)?.refusal ?? (this.client.shutOut || notRead), { mendable: true });
    return true;
  }

  /**
   * Reports whether a commit that still waits for the server can be foreseen by now, and has then followed its step.
   * @param {Action & {at: Position}} action
   * @returns {boolean}
   */
  #foreseesAfterAll(action) {
    const { state, unsent } = this.client;
    const isOnItsWay = unsent.some((waiting) => confirms(waiting) && waiting.at === action.at && !waiting.late);
    if (!isOnItsWay || state.ended || meetsHidden(this.form, state, action)) return false;
    const step = stepOf(this.form, state, action);
    if (!step?.to) return false;
    this.#follow(step);
    return true;
  }

  /**
   * @param {Step} step
   * @returns {void}
   */
  #follow(step) {
    if (step.to) this.goTo(step.to);
    if (step.to?.page === REVIEW && this.#stopsForReview) this.keyboard.glance.start(REVIEW_NOT_SEEN);
    if (step.open) this.page?.open(step.open);
    if (step.notice) this.say(step.notice);
  }

  /**
   * Takes a paste outside a field, or the text of keys that were typed ahead in vain.
   * @param {string} text
   * @returns {void}
   */
  spill(text) {
    if (!text) return;
    this.say("");
    if (this.page) this.keyboard.typing.takeText(text);
    else this.ending.type(text);
  }

  /**
   * Shows the earlier answers as they are now.
   * @returns {Promise<void>}
   */
  async reloadOffers() {
    /** @type {Form} */
    const fresh = await call(`${this.client.path}/pages`).catch(() => this.form);
    this.form.pages = fresh.pages;
    this.returnTo(this.at, this.page?.list?.focusedIndex);
  }

  /**
   * Returns what Enter does where the focus is, or "" if it settles nothing.
   * @returns {string}
   */
  whatEnterDoes() {
    const { list, input } = this.page ?? {};
    const verb = this.client.state.endsOnCommit && !this.at.fromReview ? "submit" : "confirm";
    const focused = document.activeElement;
    if (this.page?.message?.input === focused) return "send the form back";
    if (input?.input === focused || list?.isInOther(focused)) return `${verb} the text as it stands`;
    return list?.enterSettles ? `${verb} ${list.enterSettles}` : "";
  }

  /**
   * Draws a page again, without scrolling if it is the one in view.
   * @param {Position} position
   * @param {number} [row]
   * @returns {void}
   */
  returnTo(position, row) {
    const top = position.page === this.at.page ? scrollY : 0;
    this.goTo(position, row);
    this.keyboard.glance.stop();
    scrollTo(0, top);
  }

  /**
   * Takes a quick further click on Next or Back as one more, wherever that button stands now.
   * @param {Element} clicked
   * @returns {void}
   */
  #turnAgain(clicked) {
    const again = this.content.querySelector(`[data-turns="${clicked.getAttribute("data-turns")}"]:not([data-ends])`);
    if (again instanceof HTMLElement) again.click();
  }

  /**
   * @param {Position} position
   * @param {number} [row] This row gets the focus, in place of what is chosen.
   * @returns {void}
   */
  goTo(position, row) {
    if (this.client.state.ended) return;
    const isFirstPage = !this.page;
    this.at = position;
    this.notePlace();
    const question = this.form.pages.find((candidate) => candidate.question === position.page);
    if (question) this.lastQuestion = question.question;
    this.page = question ? questionPage(this, question) : reviewPage(this);
    this.content.replaceChildren(this.#news, this.page.element);
    this.#paint();
    this.tabs.scrollToCurrent();
    // On a phone the form's description can fill the screen, and the person would not see that the page has turned.
    scrollTo(0, isTouch() && !isFirstPage ? scrollY + this.tabs.element.getBoundingClientRect().top : 0);
    this.page.focus(row);
    this.below.look();
    this.keyboard.glance.start(this.page.rank?.needsGlance ?? "");
  }

  /**
   * Goes to a page that depends on which questions are asked. That is not known while a number or a date with follow-ups is unread.
   * @param {() => Position} position
   * @returns {void}
   */
  goOnceKnown(position) {
    const { client, page } = this;
    if (!this.form.pages.some(({ showIf }) => showIf && client.state.entries[showIf.question].unread)) {
      this.goTo(position());
      return;
    }
    const arrived = Promise.race([client.caughtUp(), client.allRead()]).then(() => {
      if (page === this.page) this.goTo(position());
      return !client.state.ended;
    });
    void this.keyboard.ahead.waitFor(arrived);
  }

  /**
   * Opens a neighbouring tab, going round at both ends.
   * @param {1 | -1} step
   * @returns {void}
   */
  turn(step) {
    this.goOnceKnown(() => turn(this.form, this.client.state, this.at, step));
  }

  /** @returns {void} */
  #askToCancel() {
    modal(this.form.words.cancelQuestion, (close) => {
      const cancel = button("Cancel it", () => {
        close();
        this.do({ op: "cancel" });
      });
      return [el("p", {}, this.form.words.cancelWarning), el("div", { class: "actions" }, button("Keep answering", close), cancel)];
    });
  }

  /** @returns {void} */
  #paint() {
    if (this.client.state.ended) {
      this.#end();
      return;
    }
    this.tabs.paint();
    this.page?.paint();
    if (this.client.state.clashes > this.#clashesTold) this.say(this.form.words.bothKept);
    this.#clashesTold = this.client.state.clashes;
  }

  /** @returns {void} */
  #end() {
    this.page = undefined;
    closeViewer();
    this.keyboard.typing.loose.keep();
    this.ending.paint();
  }
}
