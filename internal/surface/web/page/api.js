import { trouble } from "./trouble.js";

const GONE = `parley's server is not answering. Run "parley web" to start it.`;
const HANGING = "parley's server is slow to answer.";

/** A form must end within this long of the key that ended it, plus the link's own delay. */
const ENDING_PATIENCE_MS = 5000;
/** A request counts as hanging after the first of these, and is given up after the second. */
const HANGING_MS = 3000;
const GIVE_UP_MS = 30_000;

/** These statuses can pass, so what was sent is worth sending again. */
const PASSING = [401, 409];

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
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Calls the server. A failure shows on the page until the same call works, so that another call's success does not hide it.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(path, body) {
  const { status, text } = await exchange(path, body);
  const passing = PASSING.includes(status) || status >= 500;
  const sentence = text.trim().replace(/`(.*?)`/g, '"$1"');
  trouble.set(status === 401 ? "server" : path.split("?")[0], passing ? sentence : "");
  if (status !== 401) trouble.set("server", "");
  if (status === 200) return JSON.parse(text);
  throw passing ? new Error(sentence) : new Refused(sentence, status);
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<{status: number, text: string}>}
 */
async function exchange(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const thisRequest = {};
  const hanging = setTimeout(() => trouble.set(thisRequest, HANGING), HANGING_MS);
  const sent = performance.now();
  try {
    const response = await fetch(path, { ...post, signal: AbortSignal.timeout(GIVE_UP_MS) });
    quickestTrip = Math.min(quickestTrip, performance.now() - sent);
    serverAhead = (Date.parse(response.headers.get("Date") ?? "") || Date.now()) - Date.now();
    return { status: response.status, text: await response.text() };
  } catch (error) {
    trouble.set("server", GONE);
    throw error;
  } finally {
    clearTimeout(hanging);
    trouble.set(thisRequest, "");
  }
}
