// The first word of some keys shows whether they were a sentence. These are the rules of surface/prose.go.

/** @import { Form } from "./types.js" */

/**
 * Returns the first word of a text, in lower case and without the marks around it.
 * @type {(text: string) => string}
 */
const bareWord = (text) =>
  text
    .trim()
    .split(" ")[0]
    .replace(/^[.,;:!?]+|[.,;:!?]+$/g, "")
    .toLowerCase();

/**
 * Reports whether a text starts as a sentence does. `gap` came after its first key, and `labels` are those of the options.
 * @param {Form} form
 * @param {string} text
 * @param {{gap: number, labels: string[]}} run
 * @returns {boolean}
 */
export function startsSentence(form, text, { gap, labels }) {
  const word = bareWord(text);
  const hurried = gap < form.quietMS;
  const { openers, hurriedOpeners } = form.typing;
  const namesOption = word.length > 1 && labels.some((label) => bareWord(label) === word);
  return openers.includes(word) || (hurried && (hurriedOpeners.includes(word) || namesOption));
}

/**
 * Says whether the key that opened a message was the first letter of a word such as "bigger", or may have been, as in "bare".
 * @param {Form} form
 * @param {{text: string, opener: number, gap: number, resumed: number, last: number}} run
 * @param {string} end This key ended the word.
 * @returns {{lost: boolean, doubtful: boolean}}
 */
export function readB(form, { text, opener, gap, resumed, last }, end) {
  const { pauseMS, quickestKeyMS, wordWithB, messageOpeners } = form.typing;
  const word = text.slice(opener);
  const ended = end === " " ? word + end : word;
  const pace = word.length > 2 ? (last - resumed) / (word.length - 2) : 0;
  const inOneGo = gap < Math.min(Math.max(form.quietMS, 2 * pace), pauseMS);
  const looksWhole = new RegExp(wordWithB).test(ended);
  return {
    lost: inOneGo && looksWhole && !messageOpeners.includes(bareWord(word.slice(1))),
    doubtful: inOneGo && ended.length > 1 && (gap >= quickestKeyMS || looksWhole),
  };
}
