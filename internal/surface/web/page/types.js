// The shapes that the server sends and takes. Only a field whose name ends in HTML is markup.

/** @typedef {{id: string, title: string, facts: string}} InboxRow */

/** @typedef {{title: string, origin: string, descriptionHTML: string, questions: Question[]}} Form */

/**
 * @typedef {{labelHTML: string, promptHTML: string, contextHTML: string, bodyHTML: string, recommendationHTML: string,
 *   caveatsHTML: string, placeholder: string, optionCount: number, recommended: number[],
 *   isText: boolean, several: boolean, hasOther: boolean, hasNone: boolean, canSkip: boolean,
 *   offer: {heading: string, items: ReviewItem[]} | null}} Question
 */

/** @typedef {{index: number, labelHTML: string, descriptionHTML: string, note: string, recommended: boolean, hasDetails: boolean}} Option */

/** @typedef {{from: number, total: number, options: Option[]}} OptionPage */

/** @typedef {{label?: string, text: string, aside?: boolean}} ReviewItem */

/**
 * @typedef {{state: "answered" | "skipped" | "unanswered", source: string, missing: boolean, picks: number[],
 *   otherChosen: boolean, noneChosen: boolean, other: string, text: string, note: string,
 *   optionNotes: Record<number, string> | null, review: ReviewItem[]}} Entry
 */

/** @typedef {{revision: string, ended: string, refusal: string, touched: boolean, endsOnCommit: boolean, note: string, entries: Entry[]}} State */

/** @typedef {{kind: "text" | "other" | "note" | "optionNote" | "formNote", question: number, option?: number}} Slot */

/** @typedef {{op: string, on?: boolean, text?: string, revision?: string} & Partial<Slot>} Action */

/**
 * A question or the review. `key` reports whether it took the key.
 * @typedef {{element: HTMLElement, paint(): void, focus(): void, key(event: KeyboardEvent): boolean}} Page
 */

export {};
