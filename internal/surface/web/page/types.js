// These are the shapes that the server sends and takes. Only a field whose name ends in HTML is markup.

/** @typedef {{id: string, title: string, facts: string}} InboxRow */

/**
 * @typedef {{title: string, origin: string, descriptionHTML: string, pages: Question[], formNote: FieldView, message: FieldView,
 *   keys: KeyScope[], words: Words, quietMS: number}} Form
 */

/**
 * @typedef {Record<"review" | "skipped" | "draftRestored" | "cancelQuestion" | "cancelWarning" | "noneRecommended" | "noRowNote" |
 *   "keysIgnored", string>} Words
 */

/** @typedef {{scope: string, title: string, bindings: {command: string, keys: string[], names: string[], help: string}[]}} KeyScope */

/**
 * A question has either choices or an input.
 * @typedef {{question: number, number: number, labelHTML: string, subtitle: string, blocks: Block[],
 *   offer: {heading: string, items: Line[]} | null, choices: Choices | null, input: FieldView | null, note: FieldView,
 *   placeholder: string, canSkip: boolean}} Question
 */

/**
 * The block without a label is the prompt.
 * @typedef {{label: string, textHTML: string}} Block
 */

/** @typedef {{several: boolean, optionCount: number, recommended: number[], lastRows: RowView[]}} Choices */

/**
 * @typedef {{index: number, labelHTML: string, descriptionHTML: string, note: string, recommended: boolean, hasDetails: boolean,
 *   field: FieldView | null, opensField: boolean}} RowView
 */

/** @typedef {{from: number, total: number, options: RowView[]}} OptionPage */

/** @typedef {{kind: "text" | "other" | "note" | "optionNote" | "formNote" | "message", question: number, option: number}} Slot */

/** @typedef {{slot: Slot, captionHTML: string, isNote: boolean}} FieldView */

/** @typedef {{label?: string, text: string, aside?: boolean}} Line */

/** @typedef {{page: number, fromReview: boolean}} Position */

/** @typedef {{label: string, to: Position | null, op: string}} Onward */

/**
 * @typedef {{state: "answered" | "skipped" | "unanswered", source: string, missing: boolean, chosen: number[], other: string,
 *   text: string, note: string, optionNotes: Record<number, string> | null, review: Line[], onward: Onward,
 *   onwardFromReview: Onward}} Entry
 */

/** @typedef {{to?: Position | null, open?: Slot | null, notice?: string}} Step */

/** @typedef {{revision: string, ended: string, refusal: string, step: Step, touched: boolean, note: string, entries: Entry[]}} State */

/** @typedef {{op: string, at?: Position, row?: number, on?: boolean, text?: string} & Partial<Slot>} Action */

/**
 * What a page does for each command of the key table that it takes.
 * @typedef {Record<string, (key: string) => unknown>} Handlers
 */

/**
 * A question or the review, as it is drawn. Its keys are looked up in `scope`.
 * @typedef {{element: HTMLElement, scope: string, paint(): void, focus(): void, open(slot: Slot): void,
 *   handlers(target: EventTarget | null): Handlers}} Page
 */

export {};
