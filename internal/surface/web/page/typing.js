// This tells a sentence from commands, as the wizard does. A printable key outside a field acts at once, and is taken
// back if a later key shows that it began a sentence.

import { fill, insertText } from "./dom.js";
import { readB, startsSentence } from "./firstword.js";
import { orderOf } from "./foresee.js";
import { isField, isPrintable, isWritingField, typedOn } from "./keys.js";
import { LooseText } from "./loose.js";
import { RowNumber } from "./rownumber.js";
import { isTouch } from "./screen.js";
import { Spelling } from "./spelling.js";
import { Checkpoint } from "./undo.js";
import { Attention } from "./unnoticed.js";

/** @import { FormView } from "./form.js" */
/** @import { RankList } from "./rank.js" */
/** @import { Action, Position } from "./types.js" */

/**
 * The printable keys that were pressed outside a field since the last other key, and how things stood before the first.
 * `opener` is where the last key outside a field stands in the text, and `gap` is how long after it the next key came,
 * at the time `resumed`. `bullet` says that the first key was a star, and the next came without a rest.
 * @typedef {{text: string, last: number, opener: number, gap: number, resumed: number, prose: boolean, before: Checkpoint,
 *   bullet?: boolean, at: Position, row: number | undefined, onOther: boolean, labels: string[], unnoticed: boolean,
 *   spelling: Spelling}} Run
 */

/** A notice quotes this much of the end of a sentence. */
const SHOWN_LENGTH = 60;

/** These commands work on a text question whose field was left. Any other printable key goes back into the field. */
const BESIDE_INPUT = ["note", "skip", "takeEarlier", "acceptAll", "sendBack", "help"];

/** These keys show that the person has looked up from their sentence. */
const ENDS_PROSE = /^(Arrow.*|Tab|Home|End)$/;

export class Typing {
  /** @type {Run | undefined} */
  #run;
  #number;
  /** The key that is being handled came at this time. */
  #now = 0;
  #movedByLetter = false;
  /** This says why the next Enter must not act. */
  doubt = "";

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
    this.form = view.form;
    this.attention = new Attention(view);
    this.loose = new LooseText(view, () => this.#run?.prose === true);
    this.#number = new RowNumber(view);
  }

  /**
   * Forgets the keys so far, as a click does.
   * @returns {void}
   */
  reset() {
    this.loose.keep();
    this.#run = undefined;
    this.#number.forget();
    this.view.page?.rank?.forgetTypedOrder();
    this.doubt = "";
    this.attention.unnoticed = false;
  }

  /**
   * Notes an action that the keys so far have caused.
   * @param {Action} action
   * @returns {void}
   */
  note(action) {
    this.#run?.before.note(action);
    this.#number.note(action);
  }

  /**
   * Reports whether a key was typing, and has then dealt with it.
   * @param {KeyboardEvent} event
   * @param {string} command
   * @param {number} now
   * @returns {boolean}
   */
  takes(event, command, now) {
    this.#now = now;
    if (this.#typesOrder(event) || this.#erasesDigit(event)) return true;
    this.attention.watchFocus();
    this.#number.track(event, command, now, { doubt: this.doubt, unnoticed: this.attention.unnoticed });
    const taken = this.#endsSpelledWord(event) || this.#holdsEnter(event) || this.#takesAsTyping(event, command);
    if (!taken) this.attention.watchKey(event, command);
    this.#movedByLetter = isPrintable(event) && (command === "up" || command === "down");
    return taken;
  }

  /**
   * Reports whether a key is part of several numbers in a rank, and has then dealt with it.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #typesOrder(event) {
    const rank = this.view.page?.rank;
    if (this.#run?.prose || !rank?.typesOrder(event, this.#now)) return false;
    // The numbers may yet turn out to start a sentence.
    if (isPrintable(event)) this.#extendRun(event.key);
    else this.#run = undefined;
    this.#showTypedOrder(rank);
    return true;
  }

  /**
   * @param {RankList} rank
   * @returns {void}
   */
  #showTypedOrder(rank) {
    this.#number.forget();
    this.doubt = rank.showTypedOrder();
  }

  /**
   * Reports whether a key is a Backspace after a row's number, and has then taken back its last digit.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #erasesDigit(event) {
    if (event.key !== "Backspace" || isField(event.target) || this.#run?.prose) return false;
    const before = this.#number.erase(this.#now);
    if (!before) return false;
    this.doubt = before.doubt;
    this.attention.unnoticed = before.unnoticed;
    this.#run = undefined;
    return true;
  }

  /** @returns {boolean} */
  get followsDigit() {
    return this.#number.earlier !== "";
  }

  /** @returns {boolean} */
  get #rushesAfterDigit() {
    return this.#number.isRushed(this.#now);
  }

  /**
   * Adds a digit to the row number that is being typed, as `RowNumber.spell` does. A digit that makes no row is prose.
   * @param {string} key
   * @param {number} count
   * @returns {{row: number, overrun: string} | undefined}
   */
  spell(key, count) {
    const spelled = this.#number.spell(key, count, this.#now);
    if (!spelled) this.#beginProse();
    return spelled;
  }

  /**
   * Takes a paste outside a field. In a rank it can be the whole order.
   * @param {string} text
   * @returns {void}
   */
  takePaste(text) {
    const rank = this.view.page?.rank;
    if (this.#run?.prose || !rank?.pastesOrder(text)) {
      this.view.spill(text);
      return;
    }
    this.#run = undefined;
    this.attention.unnoticed = false;
    this.#showTypedOrder(rank);
  }

  /**
   * Takes text that came without keys, or whose keys could not be played. It is never a command.
   * @param {string} text
   * @returns {void}
   */
  takeText(text) {
    if (isField(document.activeElement)) {
      insertText(text.trim());
      return;
    }
    this.#run = { ...this.#newRun(), text: (this.#run?.prose ? this.#run.text : "") + text };
    this.#beginProse();
    this.loose.keep();
  }

  /**
   * Takes keys that a view in front of the form has heard. They show that the keys before them began a sentence.
   * @param {string} keys
   * @returns {void}
   */
  takeAsProse(keys) {
    if (isField(document.activeElement)) {
      insertText(keys);
      return;
    }
    this.#now = performance.now();
    for (const key of keys) this.#extendRun(key);
    this.#beginProse();
  }

  /**
   * Reports whether a key is an Enter after a word of remapped keys, and has then dealt with it. A known word is
   * taken as a sentence. Keys that only look like a word make Enter ask once more.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #endsSpelledWord(event) {
    const run = this.#run;
    if (!run || run.prose || event.key !== "Enter" || isField(event.target)) return false;
    const isKnown = run.spelling.words.some((word) => startsSentence(this.form, word, { ...run, gap: 0 }));
    if (isKnown && this.#now - run.last < this.form.typing.longPauseMS) {
      this.#beginProse();
      return true;
    }
    if (!isKnown && !run.spelling.looksTyped) return false;
    this.#doubtSpelling(run);
    return this.#holdsEnter(event, "go on");
  }

  /**
   * @param {Run} run
   * @returns {void}
   */
  #doubtSpelling({ spelling }) {
    this.doubt = fill(this.form.words.takenAsCommands, spelling.text.slice(-SHOWN_LENGTH));
  }

  /**
   * Any other key removes the doubt, but for writing on in the field that raised it, and closing a note.
   * @param {KeyboardEvent} event
   * @param {string} otherwise This says what Enter does where it settles no answer, if it is to be held there too.
   * @returns {boolean}
   */
  #holdsEnter(event, otherwise = "") {
    const does = event.key === "Enter" && !event.shiftKey && !this.#run?.prose && (this.view.whatEnterDoes() || otherwise);
    if (does && this.attention.unnoticed) {
      this.attention.unnoticed = false;
      this.doubt = this.form.words.openedByItself;
    }
    const doubt = this.doubt;
    const closesNote = event.key === "Enter" && !this.view.whatEnterDoes();
    if (isField(event.target) && (isPrintable(event) || closesNote)) return false;
    this.doubt = "";
    if (!doubt || !does) return false;
    this.#run = undefined;
    const notice = `${doubt} Press Enter again to ${does}.`;
    this.view.say(notice);
    // A doubled Enter would confirm an order that was not meant.
    if (this.view.page?.rank && !isField(event.target)) this.view.keyboard.glance.start(notice);
    return true;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} command
   * @returns {boolean}
   */
  #takesAsTyping(event, command) {
    if (this.#run?.prose) return this.#continueProse(this.#run, event);
    if (isWritingField(event.target)) return this.#watchFirstWord(event);
    const other = this.view.page?.list?.focusedOther;
    // An accent or an input method starts in the field, since its keys name no character.
    if (event.key === "Dead" || event.key === "Process") other?.open();
    if (isField(event.target) || !isPrintable(event)) {
      this.#run = undefined;
      return false;
    }
    const run = this.#extendRun(event.key);
    const keepsMoving = this.#movedByLetter && (command === "up" || command === "down");
    if (other && event.key === " " && this.#rushesAfterDigit) {
      this.#beginProse(); // A sentence such as "3 replicas" only happened to lead to Other.
    } else if (other && event.key !== " " && !keepsMoving) {
      if (run.text === event.key) this.#run = undefined; // The whole word lands in the field.
      this.#doubtSplitNumber(event.key);
      other.type(event.key);
    } else if (this.#hasMeaning(event, command)) {
      return false;
    } else {
      this.#beginProse();
    }
    return true;
  }

  /**
   * Returns a function that reports whether the latest keys have since turned out to begin a sentence, and so were taken back.
   * @returns {() => boolean}
   */
  watchRun() {
    const before = this.#run?.before;
    return () => this.#run?.prose === true && this.#run.before === before;
  }

  /** @returns {Run} */
  #newRun() {
    const list = this.view.page?.list;
    const where = { at: this.view.at, row: list?.focusedIndex, onOther: Boolean(list?.focusedOther), labels: list?.labels ?? [] };
    const { unnoticed } = this.attention;
    const spelling = new Spelling(this.form.typing, this.form.quietMS);
    const before = new Checkpoint(this.view);
    return { text: "", last: 0, opener: 0, gap: 0, resumed: 0, prose: false, before, unnoticed, spelling, ...where };
  }

  /**
   * @param {string} key
   * @returns {Run}
   */
  #extendRun(key) {
    // No sentence starts with spaces, stars and moves alone and then rests, or rests long after its first keys.
    const { pauseMS, longPauseMS, moveLetters } = this.form.typing;
    const onlyMoved = [...(this.#run?.text ?? "")].every((typed) => ` *${moveLetters}`.includes(typed));
    const settled = this.#run && this.#now - this.#run.last >= (onlyMoved ? pauseMS : longPauseMS);
    if (!this.#run || settled) this.#run = this.#newRun();
    if (this.#run.text === "*") this.#run.bullet = this.#now - this.#run.last < this.form.quietMS;
    this.#add(this.#run, key);
    this.#run.spelling.add(key, this.#now);
    this.#run.opener = this.#run.text.length - key.length;
    return this.#run;
  }

  /**
   * @param {Run} run
   * @param {string} key
   * @returns {void}
   */
  #add(run, key) {
    if (run.text.length === run.opener + 1) {
      run.gap = this.#now - run.last;
      run.resumed = this.#now;
    }
    run.text += key;
    run.last = this.#now;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} command
   * @returns {boolean}
   */
  #hasMeaning(event, command) {
    if (event.key === " ") return true;
    if (document.querySelector("dialog[open] .help")) return this.view.keys.command(event, ["help"]) !== "";
    if (command === "tickAll") return Boolean(this.view.page?.list?.choices.several);
    if (command === "enlarge") return !this.view.page?.input && document.querySelector(".enlarge:not([hidden])") !== null;
    if (command === "extras") return Boolean(this.view.page?.hasExtras);
    // A rank has no filter, so a word that follows a slash must not run as commands.
    const followsSlash = this.#run?.text.at(-2) === "/" && this.#run.gap < this.form.typing.pauseMS;
    if (this.view.page?.rank && followsSlash) return command === "place";
    // The filter would get only the end of a word such as "y/n".
    if (command === "filter" && this.#run?.spelling.looksTyped) return false;
    // This is an item of a list that starts with a path.
    if (command === "filter" && this.#run?.bullet && this.#run.text === `* ${event.key}`) return false;
    return this.view.page?.input ? BESIDE_INPUT.includes(command) : command !== "";
  }

  /**
   * Notices a number such as 3000, of which the first digit led to Other and the rest is typed there.
   * @param {string} key
   * @returns {void}
   */
  #doubtSplitNumber(key) {
    if (this.#rushesAfterDigit && this.view.keys.digit(key) >= 0) this.doubt = fill(this.form.words.ledToOther, this.#number.earlier);
  }

  /**
   * Follows a run into the field that it opened, until its first word is whole.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #watchFirstWord(event) {
    const run = this.#run;
    if (!run) return false;
    if (isPrintable(event) && event.key !== " ") {
      // The first letter of a word may have turned the page to a text question, where its rest lands.
      const turned = this.view.at.page !== run.at.page && event.target === this.view.page?.input?.input;
      if (turned && run.text.length === run.opener + 1) run.spelling.add(event.key, this.#now);
      this.#add(run, event.key);
      this.#doubtSplitNumber(event.key);
      return false;
    }
    const inMessage = event.target === this.view.page?.message?.input;
    if (inMessage && event.key === "Backspace" && run.text.length > run.opener + 1) {
      run.text = typedOn(run.text, event); // A word with a slip in it is still that word.
      return false;
    }
    const wordEnds = event.key === " " || event.key === "Enter";
    const wordIsNumber = event.key === " " && this.#rushesAfterDigit;
    // On the Other row the key that opens the field is typed too, so nothing of that word is missing.
    const inOther = this.view.page?.list?.isInOther(event.target);
    const words = inOther ? [run.text] : [run.text, run.text.slice(run.opener)];
    const b = inMessage ? readB(this.form, run, event.key) : undefined;
    // On a text question a wrong guess would put the message into the answer, where Enter commits it.
    const lostItsB = b?.lost && !this.view.page?.input;
    const isSentence = lostItsB || run.bullet || words.some((word) => startsSentence(this.form, word, run));
    if (!wordIsNumber && !(wordEnds && isSentence)) {
      if (!inOther && !inMessage) this.#doubtNote(run);
      this.#run = undefined;
      if (run.spelling.looksTyped) this.#doubtSpelling(run);
      else if (b?.doubtful) this.doubt = fill(this.form.words.openedMessage, run.text[run.opener]);
      else return false;
      return event.key === "Enter" && !event.shiftKey && this.#holdsEnter(event);
    }
    if (event.key === " ") run.text += " ";
    this.#beginProse();
    return true;
  }

  /**
   * Notices a word such as "cockroach", whose first letter opened a note on a list that the person has not touched.
   * A second Enter would choose its first row.
   * @param {Run} run
   * @returns {void}
   */
  #doubtNote({ text, opener, gap, at, row }) {
    const oneWord = opener === 0 && gap < this.form.quietMS && gap >= this.form.typing.quickestKeyMS;
    if (row === undefined || at !== this.view.at) return;
    const entry = this.view.client.state.entries[at.page];
    const untouched = entry.chosen.length === 0 && row === (orderOf(this.form.pages[at.page], entry)[0] ?? 0);
    if (oneWord && untouched && /^.\p{Ll}/u.test(text)) this.doubt = fill(this.form.words.openedNote, text[0]);
  }

  /**
   * Takes back what the run did. If it began where an answer is written, it is typed there.
   * @returns {void}
   */
  #beginProse() {
    const run = this.#run;
    if (!run) return;
    this.reset();
    this.attention.unnoticed = run.unnoticed;
    run.before.restore();
    document.querySelector("dialog")?.close();
    this.view.returnTo(run.at, run.row);
    const field = run.onOther ? this.view.page?.list?.focusedOther : this.view.page?.input;
    if (field) {
      field.type(run.text);
      return;
    }
    this.#run = { ...run, prose: true };
    this.#sayWhereToWrite(run);
  }

  /**
   * @param {Run} run
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #continueProse(run, event) {
    if (!isPrintable(event) && event.key !== "Backspace") this.loose.keep();
    if (event.key === "Escape" || ENDS_PROSE.test(event.key)) {
      this.#run = undefined;
      return event.key === "Escape";
    }
    run.text = typedOn(run.text, event);
    if (run.text) this.#sayWhereToWrite(run);
    else this.#run = undefined;
    this.loose.last = run.text.trim();
    return isPrintable(event) || event.key === "Enter";
  }

  /**
   * This also keeps the sentence for the next field that is opened.
   * @param {Run} run
   * @returns {void}
   */
  #sayWhereToWrite(run) {
    const { keys, page } = this.view;
    this.loose.last = run.text.trim();
    this.loose.keepAfterRest();
    const note = keys.name("question", "note");
    const message = keys.name("page", "sendBack");
    const ways = [note && `${note} for a note`, message && `${message} for a message`].filter(Boolean);
    let where = ways.join(" or ") || "a button that opens a field";
    if (page?.list?.hasOther) where += ", or go to Other";
    const quoted = this.loose.last.length > SHOWN_LENGTH ? `…${this.loose.last.slice(-SHOWN_LENGTH)}` : this.loose.last;
    const how = isTouch() ? 'tap "Add a note"' : `press ${keys.name("page", "cancel")}, then ${where}`;
    this.view.say(`Typing does nothing here. To write, ${how}. You typed "${quoted}".`);
  }
}
