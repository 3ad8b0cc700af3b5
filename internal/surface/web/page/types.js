// These are the shapes that the server sends and takes. Only a field whose name ends in HTML is markup.

/** @typedef {{id: string, title: string, facts: string}} InboxRow */

/**
 * @typedef {{title: string, origin: string, descriptionHTML: string, pages: Question[], formNote: FieldView, message: FieldView,
 *   keys: KeyScope[], words: Words, quietMS: number, typing: TypingRules, mayEndOnCommit: boolean, openedByItself: boolean,
 *   start: number, round: Line[], maxFiles: number, maxFileBytes: number}} Form
 */

/**
 * @typedef {{pauseMS: number, longPauseMS: number, quickestKeyMS: number, maxRowsForOneDigit: number, minPhraseBytes: number,
 *   openers: string[],
 *   hurriedOpeners: string[], wordWithB: string, messageOpeners: string[], newLetters: string, moveLetters: string}} TypingRules
 */

/**
 * @typedef {Record<"review" | "skipped" | "draftRestored" | "cancelQuestion" | "cancelWarning" | "noneRecommended" | "noRowNote" |
 *   "keysIgnored" | "otherBlank" | "alreadyTicked" | "openedByItself" | "noSuchRow" | "isRowNumber" | "ledToOther" |
 *   "openedNote" | "openedMessage" | "hidden" | "hiddenHeading" | "noSuchPlace" | "noOrderRecommended" | "takenAsCommands" |
 *   "notTicked" | "bothKept" | "unsentTitle" | "notStored" | "loose" | "afterwards" | "nowTicked" | "changedElsewhere", string>} Words
 */

/** @typedef {{scope: string, title: string, bindings: {command: string, keys: string[], names: string[], help: string}[]}} KeyScope */

/**
 * A question has either choices or an input. A form lists them all, hidden or not, each at its index.
 * @typedef {{question: number, labelHTML: string, hasOwnLabel: boolean, remarks: string[], name: string, blocks: Block[],
 *   offer: {key: string, heading: string, items: Line[]} | null, choices: Choices | null, input: FieldView | null, note: FieldView,
 *   message: FieldView, placeholder: string, canSkip: boolean, mark: string, recap: Line[], value: Value | null,
 *   showIf: {question: number, rows: number[] | null} | null, extras: {remark: string, texts: Line[]} | null, filesHTML: string}} Question
 */

/** @typedef {{type: "number" | "date", wanted: string, example: string}} Value */

/**
 * The block without a label is the prompt.
 * @typedef {{label: string, textHTML: string, changed: boolean}} Block
 */

/**
 * @typedef {{several: boolean, optionCount: number, recommended: number[], lastRows: RowView[], first: OptionPage | null,
 *   limits: {min: number, max: number, words: string} | null, rank: Rank | null}} Choices
 */

/** @typedef {{rows: RowView[], start: number[], advised: number[] | null}} Rank */

/**
 * @typedef {{index: number, labelHTML: string, descriptionHTML: string, note: string, recommended: boolean, hasDetails: boolean,
 *   field: FieldView | null, opensField: boolean, changed: boolean, pictureHTML: string}} RowView
 */

/** @typedef {{from: number, total: number, options: RowView[], guess?: boolean, matches?: number[]}} OptionPage */

/**
 * With `about`, a message is that of the question. Without it, it is the same text as the note on the form.
 * @typedef {{kind: "text" | "other" | "note" | "optionNote" | "formNote" | "message" | "loose" | "afterwards", question: number,
 *   option: number, about?: boolean}} Slot
 */

/** @typedef {Slot & {text: string, shown: Line}} Spare */

/** @typedef {{texts: Line[], where: string}} Unsent */

/** @typedef {{slot: Slot, captionHTML: string, isNote: boolean}} FieldView */

/** @typedef {{label?: string, text: string, aside?: boolean}} Line */

/** @typedef {{id: string, name: string, facts: string, address: string, isPicture: boolean}} Attachment */

/** @typedef {{page: number, fromReview: boolean}} Position */

/**
 * An entry has no review and no names while the server has yet to hear of its last change. A number or a date is then `unread`.
 * On the page, the entry of a hidden question is as it would be if it were asked. In a rank, `chosen` is the order given.
 * @typedef {{state: "answered" | "skipped" | "unanswered", source: string, missing: boolean, chosen: number[], other: string,
 *   text: string, note: string, message: string, optionNotes: Record<number, string> | null, review: Line[] | null,
 *   chosenNames: string[] | null, problem: string, reading: string, plain: string, replaceable: boolean, unread?: boolean,
 *   attachments: Attachment[], key: string, ifShown?: Partial<Entry>}} Entry
 */

/** @typedef {{to?: Position | null, open?: Slot | null, notice?: string}} Step */

/** @typedef {{refusal: string, withoutKeys?: string, outdated?: boolean, step: Step}} Outcome */

/**
 * @typedef {{revision: string, ended: string, onceStored?: string, status?: string,
 *   touched: boolean, note: string, entries: Entry[], endsOnCommit: boolean,
 *   spares: Spare[], clashes: number, unsent?: Unsent, sent?: Sent}} State
 */

/** @typedef {{entries: Entry[], address: string}} Sent */

/**
 * @typedef {{op: string, at?: Position, row?: number, on?: boolean, text?: string, keepOpen?: boolean, offer?: string,
 *   rows?: number[], skipped?: boolean, source?: string, stale?: boolean, expires?: number, over?: string, late?: boolean,
 *   unseen?: boolean, keepsOld?: boolean, file?: string, ticket?: string, tab?: string, number?: number,
 *   saw?: string} & Partial<Slot>} Action
 */

/** @typedef {{state: State, outcomes: Outcome[], diverged: boolean, notApplied?: number[], late?: Record<string, Outcome>}} BatchReply */

/**
 * What a page does for each command of the key table that it takes.
 * @typedef {Record<string, (event: KeyboardEvent) => unknown>} Handlers
 */

/**
 * A question or the review, as it is drawn. Its keys are looked up in `scopes`.
 * @typedef {{element: HTMLElement, scopes: string[], list?: import("./options.js").OptionList | import("./rank.js").RankList,
 *   input?: import("./field.js").Field, value?: import("./value.js").ValueField, hasExtras?: boolean,
 *   rank?: import("./rank.js").RankList, message?: import("./field.js").Field, paint(): void, focus(row?: number): void,
 *   attachments?: import("./attachments.js").Attachments, open(slot: Slot): void, handlers(target: EventTarget | null): Handlers}} Page
 */

export {};
