import { call, Refused } from "./api.js";
import { byId, el, setText } from "./dom.js";
import { FormView } from "./form.js";
import { inboxView } from "./inbox.js";

/** @import { InboxRow } from "./types.js" */

// The page polls and keeps no stream open, because a browser allows six connections to a host, and each form opens a tab.
const POLL_MS = 800;

const main = byId("main");
const id = location.pathname.split("/")[2];
const showInbox = id ? undefined : inboxView(main);
/** @type {FormView | undefined} */
let view;

/** @returns {Promise<void>} */
async function refresh() {
  try {
    /** @type {InboxRow[]} */
    const rows = await call("/api/inbox");
    showInbox?.(rows);
    setText(byId("count"), `Inbox (${rows.length})`);
    if (id) view ??= await FormView.open(main, id);
    document.title = `${rows.length ? `(${rows.length}) ` : ""}${view?.title ?? "Inbox"} · parley`;
    await view?.client.poll();
  } catch (error) {
    if (error instanceof Refused) {
      main.replaceChildren(el("div", { class: "ending" }, el("h1", {}, error.message)));
      return;
    }
  }
  setTimeout(refresh, POLL_MS);
}

await refresh();
