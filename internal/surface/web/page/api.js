import { byId, setText } from "./dom.js";

const GONE = "parley's server is not answering. What you write is kept here, and is saved when it is back. `parley web` starts it.";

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
    const response = await fetch(path, { ...post, signal: AbortSignal.timeout(30_000) });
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
