import { byId, setText } from "./dom.js";

const GONE = "parley's server is not answering. What you write is kept here, and is saved when it is back. `parley web` starts it.";

/** A form must end within this long of the key that ended it, plus the link's own delay. */
const ENDING_PATIENCE_MS = 5000;

/** The server's clock is about this far ahead of the browser's. */
let serverAhead = 0;
/** A trip to the server and back has been as quick as this. */
let quickestTrip = Number.POSITIVE_INFINITY;

/**
 * Returns the time, by the server's clock, after which something that is sent now would come as a surprise.
 * @returns {number}
 */
export const deadline = () => Math.round(Date.now() + serverAhead + ENDING_PATIENCE_MS + 3 * quickestTrip);

/** A reply that sending the request again would not change. */
export class Refused extends Error {}

/**
 * Calls the server, and says at the top of the page when that does not work.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let trouble = GONE;
  try {
    const sent = performance.now();
    const response = await fetch(path, { ...post, signal: AbortSignal.timeout(30_000) });
    quickestTrip = Math.min(quickestTrip, performance.now() - sent);
    serverAhead = (Date.parse(response.headers.get("Date") ?? "") || Date.now()) - Date.now();
    if (response.ok) {
      const value = await response.json();
      trouble = "";
      return value;
    }
    const text = (await response.text()).trim();
    const passing = response.status === 401 || response.status >= 500;
    trouble = passing ? `${text} What you write is kept here.` : "";
    throw passing ? new Error(text) : new Refused(text);
  } finally {
    setText(byId("connection"), trouble.replaceAll("`", '"'));
  }
}
