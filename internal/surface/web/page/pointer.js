// A click needs its press and its release on one element, so nothing may move between the two.

/** A click this soon after another, and this near to it, repeats it. */
const ECHO_MS = 400;
const ECHO_PIXELS = 10;

/** @type {(() => void)[] | undefined} */
let waiting;

addEventListener(
  "pointerdown",
  (event) => {
    if (event.button === 0) waiting ??= [];
  },
  true,
);

/** @returns {void} */
function release() {
  const waiters = waiting ?? [];
  waiting = undefined;
  // The click itself comes after the release.
  setTimeout(() => {
    for (const resume of waiters) resume();
  });
}

for (const type of ["pointerup", "pointercancel", "keydown"]) addEventListener(type, release, true);
addEventListener("blur", release);

/**
 * Resolves once no click is under way.
 * @returns {Promise<void>}
 */
export function released() {
  return new Promise((resolve) => (waiting ? waiting.push(resolve) : resolve()));
}

/** @type {(first: MouseEvent, second: MouseEvent) => boolean} */
const isEcho = (first, second) =>
  second.timeStamp - first.timeStamp < ECHO_MS && Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < ECHO_PIXELS;

/**
 * Keeps the later clicks of a quick series from landing on what the first one put under the pointer.
 * @param {() => unknown} page This gives the page in view.
 * @param {(first: Element) => void} repeat This is called in their place, with what the first one hit.
 * @returns {void}
 */
export function guardQuickClicks(page, repeat) {
  /** @type {{page: unknown, click: MouseEvent, target: EventTarget | null} | undefined} */
  let first;

  /** @type {(event: MouseEvent) => void} */
  const guard = (event) => {
    const hasTurned = first && first.page !== page();
    // Two quick taps do not always count as one series, so a choice is also guarded by time and place.
    const onChoice = event.target instanceof Element && event.target.closest(".option");
    const follows = event.detail > 1 || (first && onChoice && isEcho(first.click, event));
    if (first && hasTurned && follows) {
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "click" && first.target instanceof Element) repeat(first.target);
    } else if (event.detail === 1 && event.type === "click") {
      // A click that a script makes counts no presses, and is no part of a series.
      first = { page: page(), click: event, target: event.target };
    }
  };
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
}
