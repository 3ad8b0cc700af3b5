import { call, Refused } from "./api.js";
import { byId, el, setText } from "./dom.js";
import { endingPage } from "./ending.js";
import { FormView } from "./form.js";
import { inboxView } from "./inbox.js";
import { sendLeftovers, takeLeftovers } from "./stash.js";

/** @import { InboxRow } from "./types.js" */

// The page polls and keeps no stream open, because a browser allows six connections to a host, and each form opens a tab.
const POLL_MS = 800;

const NO_SUCH_FORM = {
  outcome: "There is no such form",
  remarks: ["It may have expired or been forgotten, or its link may have been cut short."],
};

const main = byId("main");
const id = location.pathname.split("/")[2];
const showInbox = id ? undefined : inboxView(main);
/** @type {FormView | undefined} */
let view;
let noSuchForm = false;

/** @returns {Promise<void>} */
async function openForm() {
  try {
    view = await FormView.open(main, id);
  } catch (error) {
    noSuchForm = error instanceof Refused;
    if (noSuchForm) main.replaceChildren(endingPage(NO_SUCH_FORM));
  }
}

/**
 * @param {string} page
 * @returns {void}
 */
function tellUnsent(page) {
  const link = el("a", { href: page }, "Read the text");
  main.append(el("p", { role: "status" }, "A form ended before the text from a closed tab could be saved. ", link));
}

/** @returns {Promise<void>} */
async function refresh() {
  /** @type {InboxRow[]} */
  const rows = await call("/api/inbox");
  showInbox?.(rows);
  setText(byId("count"), `Inbox (${rows.length})`);
  if (id && !view && !noSuchForm) await openForm();
  document.title = `${rows.length ? `(${rows.length}) ` : ""}${view?.title ?? "Inbox"} · parley`;
  await takeLeftovers((path, actions) =>
    path === view?.client.path ? view.client.adopt(actions) : sendLeftovers(path, actions, tellUnsent),
  );
  await view?.client.poll();
  await view?.page?.list?.loadWhatFailed();
}

/** @returns {Promise<void>} */
async function keepRefreshing() {
  // A failure is already reported at the foot of the page.
  await refresh().catch(() => {});
  setTimeout(keepRefreshing, POLL_MS);
}

await keepRefreshing();
