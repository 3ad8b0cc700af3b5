import { REVIEW } from "./followups.js";
import { incoming } from "./incoming.js";
import { released } from "./pointer.js";

/** @import { FormView } from "./form.js" */
/** @import { Incoming } from "./incoming.js" */
/** @import { Attachment } from "./types.js" */

/**
 * A file on its way to a question. One that has failed may work at another try, and one that is refused will not.
 * With `again`, the server still has the content under that id. `told` says that a submit has already stopped for the refusal.
 * @typedef {{question: number, name: string, file?: File, again?: string, state: "sending" | "failed" | "refused", reason: string,
 *   told?: boolean, stop?: AbortController}} Upload
 */

const NO_SERVER = "parley's server did not answer.";

/** The files that the person has added and the draft does not hold. They go to the server one at a time, in order. */
export class Uploads {
  /** @type {Upload[]} */
  all = [];
  #lastTurn = Promise.resolve();
  #arrivedAt = Number.NEGATIVE_INFINITY;

  /** @param {FormView} view */
  constructor(view) {
    this.view = view;
    this.client = view.client;
    incoming.take = (files) => this.#takeHere(files);
    addEventListener("beforeunload", (event) => this.#unfinished && event.preventDefault());
  }

  /** @returns {Upload | undefined} */
  get #unfinished() {
    return this.all.find(({ state }) => state === "sending" || (state === "failed" && !this.client.state.ended));
  }

  /**
   * @param {number} question
   * @returns {boolean}
   */
  isSendingTo(question) {
    return this.all.some((upload) => upload.question === question && upload.state === "sending");
  }

  /**
   * Reports whether ending the form now would leave a file out, unknown to the person.
   * @returns {boolean}
   */
  get wouldBeMissed() {
    return this.all.some(({ state, told }) => state !== "refused" || !told);
  }

  /**
   * Reports whether the key that is being handled came before the person could have seen the last file listed.
   * @returns {boolean}
   */
  get hasJustArrived() {
    return this.view.keyboard.ahead.pressedAt - this.#arrivedAt < this.view.form.quietMS;
  }

  /**
   * Returns why the form is not sent now. A file that was refused holds it back only once.
   * @returns {string}
   */
  explainHold() {
    const upload = this.#unfinished;
    if (upload?.state === "sending") return `Not sent: “${upload.name}” is still being attached. Try again once it is listed.`;
    if (upload) return `Not sent: “${upload.name}” is not attached yet. Retry it or leave it out, on the review or its question.`;
    const refused = this.all.find(({ told }) => !told);
    for (const each of this.all) each.told = true;
    return `${refused?.reason} The form is not sent yet. Try again to send it without.`;
  }

  /**
   * @param {Incoming[]} files
   * @returns {void}
   */
  #takeHere(files) {
    const { at, form } = this.view;
    if (this.client.state.ended || files.length === 0) return;
    if (at.page !== REVIEW || form.pages.length === 1) this.add(Math.max(at.page, 0), files);
    else this.view.say("Nothing is attached, since a file belongs to a question. Open that question first.");
  }

  /**
   * @param {number} question
   * @param {Incoming[]} files
   * @returns {void}
   */
  add(question, files) {
    const { maxFiles, maxFileBytes } = this.view.form;
    const attached = this.client.state.entries.flatMap((entry) => entry.attachments);
    const room = Math.max(0, maxFiles - attached.length - this.all.filter(({ state }) => state !== "refused").length);
    // A person who adds another file has seen what became of the last.
    for (const upload of this.all) upload.told ||= upload.question === question && upload.state === "refused";
    if (files.length > room) {
      this.#refuse(question, "", `Not attached: a form takes ${maxFiles} attachments, and has room for ${room} more.`);
      return;
    }
    for (const { file, isFolder } of files) {
      const { name } = file;
      if (isFolder) this.#refuse(question, name, `Not attached: “${name}” is a directory; attach the files in it.`);
      else if (file.size > maxFileBytes)
        this.#refuse(question, name, `Not attached: “${name}” is over the limit of ${maxFileBytes >> 20} MiB.`);
      else this.#start({ question, name, file, state: "sending", reason: "" });
    }
  }

  /**
   * Undoes the removal of an attachment.
   * @param {number} question
   * @param {Attachment} attachment
   * @returns {void}
   */
  putBack(question, { id, name }) {
    this.#start({ question, name, again: id, state: "sending", reason: "" });
  }

  /**
   * @param {Upload} upload
   * @returns {void}
   */
  retry(upload) {
    this.leaveOut(upload);
    this.#start({ ...upload, state: "sending", reason: "" });
  }

  /**
   * @param {Upload} upload
   * @returns {void}
   */
  leaveOut(upload) {
    upload.stop?.abort();
    this.all = this.all.filter((other) => other !== upload);
    this.client.onChange();
  }

  /**
   * @param {number} question
   * @param {string} name
   * @param {string} reason
   * @returns {void}
   */
  #refuse(question, name, reason) {
    this.all.push({ question, name, state: "refused", reason });
    this.client.onChange();
    this.view.say(reason);
  }

  /**
   * @param {Upload} upload
   * @returns {void}
   */
  #start(upload) {
    upload.stop = new AbortController();
    this.all.push(upload);
    this.client.onChange();
    this.#bringIntoView(upload);
    this.#lastTurn = this.#lastTurn.then(() => this.#complete(upload));
  }

  /**
   * @param {Upload} upload
   * @returns {void}
   */
  #bringIntoView({ question }) {
    if (question === this.view.at.page) this.view.page?.attachments?.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Upload} upload
   * @returns {Promise<void>}
   */
  async #complete(upload) {
    const { state, said } = await this.#send(upload);
    // An upload stays in the list until the page has the draft that holds it, so no submit falls between the two.
    if (!state) await this.client.refresh();
    await released();
    if (!state) this.#arrivedAt = performance.now();
    if (!this.all.includes(upload)) return;
    if (state) Object.assign(upload, { state, reason: said });
    else this.all = this.all.filter((other) => other !== upload);
    this.client.onChange();
    this.#bringIntoView(upload);
    this.view.say(said);
  }

  /**
   * Resolves to what there is to say, and to a state if the file was not taken.
   * @param {Upload} upload
   * @returns {Promise<{state?: "failed" | "refused", said: string}>}
   */
  async #send({ question, name, file, again = "", stop }) {
    const body = await file?.arrayBuffer().catch(() => null);
    if (body === null) return { state: "refused", said: `Not attached: “${name}” cannot be read. It may be a directory, or have moved.` };
    // A removal of the same file has to reach the server first.
    await this.client.caughtUp();
    const notAttached = `“${name}” is not attached.`;
    const query = new URLSearchParams({ question: `${question}`, name, again });
    try {
      const response = await fetch(`${this.client.path}/attachments?${query}`, { method: "POST", body, signal: stop?.signal });
      const mayPass = response.status === 401 || response.status >= 500;
      if (!response.ok) return { state: mayPass ? "failed" : "refused", said: `${notAttached} ${(await response.text()).trim()}` };
      const { refusal, notice } = await response.json();
      return refusal ? { state: "refused", said: refusal } : { said: notice };
    } catch {
      return { state: "failed", said: `${notAttached} ${NO_SERVER}` };
    }
  }
}
