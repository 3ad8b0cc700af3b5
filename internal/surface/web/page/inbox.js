import { el, setText } from "./dom.js";

/** @import { InboxRow } from "./types.js" */

/**
 * Draws the inbox, and returns what updates it. Rows stay in place, so the focus does too.
 * @param {HTMLElement} main
 * @returns {(rows: InboxRow[]) => void}
 */
export function inboxView(main) {
  const list = el("ul", { class: "inbox" });
  const status = el("p", { class: "muted", role: "status" });
  /** @type {Map<string, {item: HTMLElement, facts: HTMLElement}>} */
  const shown = new Map();
  main.replaceChildren(el("h1", {}, "Inbox"), status, list);
  return (rows) => {
    setText(status, rows.length ? `${rows.length} waiting, oldest first.` : "No form is waiting. New ones appear here.");
    for (const [id, { item }] of shown) {
      if (rows.some((row) => row.id === id)) continue;
      shown.delete(id);
      item.remove();
    }
    for (const row of rows) {
      const facts = shown.get(row.id)?.facts ?? el("span", { class: "muted" });
      setText(facts, row.facts);
      if (shown.has(row.id)) continue;
      const item = el("li", {}, el("a", { href: `/forms/${row.id}` }, el("b", {}, row.title), facts));
      shown.set(row.id, { item, facts });
      list.append(item);
    }
  };
}
