import { call, deadline, Refused, ShutOut } from "./api.js";
import { EarlyReadings } from "./earlyread.js";
import { answeredBy, isFormNote, stateAfter } from "./foresee.js";
import { released } from "./pointer.js";
import { isTouch } from "./screen.js";
import { firstBatch, keptForLater, Stash } from "./stash.js";
import { trouble } from "./trouble.js";
import { writtenIn } from "./unsent.js";

/** @import { Action, BatchReply, Entry, Form, Line, Outcome, Slot, State } from "./types.js" */
/** @typedef {{action: Action, done: (outcome: Outcome | undefined) => void}} Queued */

/**
 * Names the text in a slot. The message on the review and the note on the form are one text.
 * @type {(slot: Partial<Slot>) => string}
 */
const textName = (slot) => `${isFormNote(slot) ? "formNote" : slot.kind} ${slot.question} ${slot.option ?? 0}`;

/** @type {(action: Action) => Queued} */
const unawaited = (action) => ({ action, done() {} });

/** @type {(outcome: Outcome | undefined) => Outcome | undefined} */
const forThisScreen = (outcome) => (outcome?.withoutKeys && isTouch() ? { ...outcome, refusal: outcome.withoutKeys } : outcome);

/**
 * Gives each hidden question's entry as it would be if it were asked, since the page works out for itself which are.
 * @type {(state: State) => State}
 */
const unfolded = (state) => ({ ...state, entries: state.entries?.map((entry) => ({ ...entry, ...entry.ifShown })) });

/**
 * One form's state. Actions show at once, go to the server in order, and wait in the browser while it is away.
 */
export class Client {
  /** @type {Queued[]} */
  #queue = [];
  /** This many of the first actions in the queue are on their way. */
  #sending = 0;
  #requests = 0;
  /** With these two the server tells this page's actions from others, and a request that was overtaken from a new one. */
  #tab = crypto.randomUUID();
  #actions = 0;
  /**
   * These wait to hear how the form stands, after an action that got no answer.
   * @type {(() => void)[]}
   */
  #doubters = [];
  /** This is the server's reason for not letting the last request in, or "". */
  shutOut = "";
  /**
   * These wait for the queue to be sent.
   * @type {(() => void)[]}
   */
  #waiters = [];
  /**
   * These wait for every number and date to be read.
   * @type {(() => void)[]}
   */
  #readers = [];
  #earlyReadings;
  #stash;
  /** This is the state as the server last gave it. */
  #confirmed;
  /**
   * This is the last state in which the form was open.
   * @type {State | undefined}
   */
  #lastOpen;
  /** Something has been entered on another surface since the page opened. */
  sawOthers = false;
  /** These keys are waiting to be played. If the tab closes first, they are kept as unsent text. */
  #heldKeys = "";
  /** A choice came too late for the form. */
  missedTick = false;
  /** The server has said that an action of this page ended the form. */
  endedHere = false;
  /** @type {() => void} */
  onChange = () => {};
  /**
   * This is told of a question on which a late choice of this page gave way to one that was made elsewhere.
   * @type {(question: number) => void}
   */
  onNotApplied = () => {};
  /**
   * This is told of the questions on which another surface has replaced the person's choice.
   * @type {(questions: number[]) => void}
   */
  onReplaced = () => {};

  /**
   * @param {string} path
   * @param {Form} form
   * @param {State} state
   */
  constructor(path, form, state) {
    this.path = path;
    this.form = form;
    this.#stash = new Stash(path);
    this.#earlyReadings = new EarlyReadings(path, () => this.#confirm(this.#confirmed));
    this.#confirmed = unfolded(state);
    /** This is the state with every waiting action foreseen. */
    this.state = this.#confirmed;
    this.#lastOpen = state.ended ? undefined : this.state;
    trouble.texts = () => this.written;
    trouble.matters = () => !this.state.ended;
    addEventListener("beforeunload", (event) => this.#stash.failed && event.preventDefault());
  }

  /** @returns {Action[]} */
  get unsent() {
    return this.#queue.map((queued) => queued.action);
  }

  /** @returns {State | undefined} */
  get lastOpen() {
    return this.#lastOpen;
  }

  /**
   * Reports whether an action that got no answer may have been taken.
   * @returns {boolean}
   */
  get isInDoubt() {
    return this.unsent.some(({ op }) => op === "check");
  }

  /**
   * Resolves once the state tells what became of the actions that got no answer, and none of them can still arrive.
   * @returns {Promise<void>}
   */
  outOfDoubt() {
    return new Promise((resolve) => this.#doubters.push(resolve));
  }

  /**
   * Lists all the text that this page had while the form was open.
   * @returns {Line[]}
   */
  get written() {
    const loose = this.#toStash.filter(({ kind }) => kind === "loose").map(({ text = "" }) => ({ label: this.form.words.loose, text }));
    return [...(this.#lastOpen ? writtenIn(this.form, this.#lastOpen) : []), ...loose];
  }

  /** @returns {Action[]} */
  get #toStash() {
    return this.#heldKeys ? [...this.unsent, { op: "write", kind: "loose", text: this.#heldKeys }] : this.unsent;
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  noteHeldKeys(text) {
    this.#heldKeys = text.trim();
    this.#stash.keep(this.#toStash);
    trouble.paint();
  }

  /**
   * @param {Pick<Slot, "kind"> & Partial<Slot>} slot
   * @returns {string}
   */
  read({ kind, question = 0, option = 0, about }) {
    if (this.state.ended || kind === "loose" || kind === "afterwards") return "";
    if (kind === "formNote" || isFormNote({ kind, about })) return this.state.note;
    const entry = this.state.entries[question];
    return kind === "optionNote" ? (entry.optionNotes?.[option] ?? "") : entry[kind];
  }

  /**
   * Sends an action after those that are already waiting. It resolves to nothing if the server did not try it.
   * @param {Action} action
   * @returns {Promise<Outcome | undefined>}
   */
  act(action) {
    return new Promise((done) => {
      const sent = action.op === "write" ? this.#withWhatItReplaces(action) : action;
      this.#queue.push({ action: { ...this.#numbered(sent), saw: this.#keyFor(action), expires: deadline() }, done });
      this.#readEarly(action);
      this.#show(this.#foreseen(this.state, action));
      void this.#flush();
    });
  }

  /**
   * Asks how a number or a date is read, if its save has to wait for another request.
   * @param {Action} action
   * @returns {void}
   */
  #readEarly({ op, kind, question = 0, text = "" }) {
    if (op !== "write" || kind !== "text" || !this.form.pages[question].value) return;
    this.#earlyReadings.forget(question);
    if (this.#sending > 0) void this.#earlyReadings.ask(question, text);
  }

  /**
   * @param {State} state
   * @param {Action} action
   * @returns {State}
   */
  #foreseen(state, action) {
    return this.#earlyReadings.addTo(stateAfter(this.form, state, action));
  }

  /**
   * Resolves at the next change after which no number or date is unread.
   * @returns {Promise<void>}
   */
  allRead() {
    return new Promise((resolve) => this.#readers.push(resolve));
  }

  /**
   * @param {Action} action
   * @returns {Action}
   */
  #numbered(action) {
    this.#actions++;
    return { ...action, tab: this.#tab, number: this.#actions };
  }

  /**
   * Returns the server's key for the answer that an action changes. By it the server notices a newer choice, should the action come late.
   * @param {Action} action
   * @returns {string | undefined}
   */
  #keyFor(action) {
    return this.#confirmed.entries?.[answeredBy(action) ?? -1]?.key;
  }

  /**
   * Resolves once the server has heard of every action, or has turned out to be away.
   * @returns {Promise<void>}
   */
  caughtUp() {
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      void this.#flush();
    });
  }

  /**
   * Adds the text that the person was writing over, by which the server notices a change made elsewhere.
   * A write to the same field that is still waiting becomes needless.
   * @param {Action} write
   * @returns {Action}
   */
  #withWhatItReplaces(write) {
    const last = this.#queue.length > this.#sending ? this.#queue.at(-1)?.action : undefined;
    const sameField = last?.op === "write" && write.kind !== "loose" && textName(last) === textName(write);
    // A text that is to be kept has to reach the server first.
    if (!sameField || write.keepsOld || last.keepsOld) return { ...write, over: this.read({ kind: "text", ...write }) };
    this.#queue.pop();
    return { ...write, over: last.over };
  }

  /**
   * Takes over the actions that a closed tab has left. It returns whether they are safe in this tab's own stash.
   * @param {Action[]} actions
   * @returns {boolean}
   */
  adopt(actions) {
    if (this.#stash.failed) return false;
    this.#queue.splice(this.#sending, 0, ...actions.map(unawaited));
    this.#confirm(this.#confirmed);
    return !this.#stash.failed;
  }

  /**
   * Sends what waits, or else takes in what was entered elsewhere.
   * @returns {Promise<void>}
   */
  async poll() {
    if (this.#queue.length > 0) return this.#flush();
    if (this.state.ended && !this.state.onceStored) return;
    const changed = await this.#fetchState();
    this.sawOthers ||= changed;
  }

  /**
   * Resolves to whether the state has changed. If an action was sent meanwhile, its reply brings the state.
   * @returns {Promise<boolean>}
   */
  async #fetchState() {
    const requests = this.#requests;
    /** @type {State | null} */
    const state = await call(`${this.path}/state?known=${this.state.revision}`).catch((/** @type {Error} */ error) =>
      error instanceof Refused ? this.#gone(error) : null,
    );
    await released();
    if (!state || requests !== this.#requests) return false;
    this.#takeState(state, []);
    return true;
  }

  /**
   * @param {State} state
   * @param {Action[]} sent The page's own actions have led to it.
   * @returns {void}
   */
  #takeState(state, sent) {
    const before = this.#confirmed;
    this.#confirm(withEnding(state, before));
    if (this.state.ended) return;
    const own = sent.map(answeredBy);
    const isReplaced = (/** @type {number} */ question) => replaces(this.#confirmed.entries[question], before.entries[question]);
    this.onReplaced([...before.entries.keys()].filter((question) => isReplaced(question) && !own.includes(question)));
  }

  /**
   * Returns the state of a form that the server no longer has.
   * @param {Error} error
   * @returns {State}
   */
  #gone(error) {
    return {
      ...this.state,
      ended: error.message,
      onceStored: "",
      status: "",
      unsent: { texts: this.written, where: this.form.words.notStored },
    };
  }

  /**
   * @param {State} state
   * @returns {void}
   */
  #confirm(state) {
    this.#confirmed = unfolded(state);
    this.#show(this.unsent.reduce((before, action) => this.#foreseen(before, action), this.#confirmed));
  }

  /**
   * @param {State} state
   * @returns {void}
   */
  #show(state) {
    this.state = state;
    if (!state.ended) this.#lastOpen = state;
    this.#stash.keep(this.#toStash);
    this.onChange();
    trouble.paint();
    if (!state.entries?.some(({ unread }) => unread)) for (const resume of this.#readers.splice(0)) resume();
  }

  /**
   * Texts are sent also after the form has ended, so that the server keeps them as unsent.
   * @returns {Promise<void>}
   */
  async #flush() {
    if (this.#sending > 0) return;
    while (this.#queue.length > 0) {
      const reply = await this.#send(firstBatch(this.unsent));
      if (!reply) break;
      // A reply must not move what the person is in the middle of clicking.
      await released();
      this.#take(reply);
    }
    this.#sending = 0;
    for (const resume of this.#waiters.splice(0)) resume();
    if (this.#queue.length === 0) return;
    for (const { done } of this.#queue) done(undefined);
    this.#queue = this.#forLater.map(unawaited);
    this.#confirm(this.#confirmed);
  }

  /**
   * Returns what is sent again of the actions that got no answer. A check follows if one that is given up may yet arrive, or has.
   * @returns {Action[]}
   */
  get #forLater() {
    const kept = keptForLater(this.unsent);
    if (kept.length === this.#queue.length || this.shutOut) return kept;
    return [...kept.filter(({ op }) => op !== "check"), this.#numbered({ op: "check" })];
  }

  /**
   * Resolves to nothing if the server is away.
   * @param {Action[]} actions
   * @returns {Promise<BatchReply | undefined>}
   */
  async #send(actions) {
    this.#sending = actions.length;
    this.#requests++;
    this.shutOut = "";
    try {
      return await call(`${this.path}/batch`, { revision: this.#confirmed.revision, actions });
    } catch (error) {
      if (error instanceof ShutOut) this.shutOut = error.message;
      if (!(error instanceof Refused)) return undefined;
      if (error.status === 404) return { state: this.#gone(error), outcomes: [], diverged: false };
      return { state: this.#confirmed, outcomes: actions.map(() => ({ refusal: error.message, step: {} })), diverged: true };
    }
  }

  /**
   * @param {BatchReply} reply
   * @returns {void}
   */
  #take({ state, outcomes, diverged, notApplied = [], late }) {
    const sent = this.#queue.splice(0, this.#sending);
    // What was typed ahead was typed without knowing of this change, so it must not end the form.
    for (const { action } of this.#queue) action.stale ||= diverged;
    this.sawOthers ||= diverged;
    this.missedTick ||= sent.slice(outcomes.length).some(({ action }) => ["tick", "tickAll", "set"].includes(action.op));
    this.endedHere ||= Boolean(state.ended) && outcomes.length > 0;
    const actions = sent.map(({ action }) => action);
    if (!state.ended)
      this.#buildOn(
        state,
        actions.filter((_, index) => !outcomes[index]?.outdated),
      );
    this.#takeState(state, actions);
    for (const question of notApplied) this.onNotApplied(question);
    for (const [index, { action, done }] of sent.entries()) done(forThisScreen(outcomes[index]) ?? late?.[action.ticket ?? ""]);
    if (!this.isInDoubt) for (const resume of this.#doubters.splice(0)) resume();
  }

  /**
   * Gives the waiting actions the keys of the answers that the actions before them have led to, since those are no changes from elsewhere.
   * @param {State} state
   * @param {Action[]} applied
   * @returns {void}
   */
  #buildOn({ entries }, applied) {
    const basisOf = (/** @type {Action} */ action) => `${action.tab} ${answeredBy(action)} ${action.saw}`;
    const passed = new Set(applied.map(basisOf));
    for (const action of this.unsent) {
      if (action.saw && passed.has(basisOf(action))) action.saw = entries[answeredBy(action) ?? 0].key;
    }
  }
}

/**
 * Reports whether an entry has another choice than one that the person had made.
 * @param {Entry} now
 * @param {Entry} before
 * @returns {boolean}
 */
function replaces(now, before) {
  const choice = (/** @type {Entry} */ { chosen, state }) => `${chosen} ${state === "skipped"}`;
  return before.state !== "unanswered" && before.source !== "default" && choice(now) !== choice(before);
}

/**
 * The first word on how the form ended stands, since a later reply cannot tell that it ended here.
 * A remote form that was on its way has one more change to come: it arrives, or it was too late.
 * @param {State} state
 * @param {State} before
 * @returns {State}
 */
function withEnding(state, before) {
  if (!before.ended) return state;
  if (!before.onceStored || state.onceStored || !state.ended) return { ...state, ended: before.ended, onceStored: before.onceStored };
  return state.status === before.status ? { ...state, ended: before.onceStored } : state;
}
