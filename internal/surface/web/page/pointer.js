// A click needs its press and its release on one element, so nothing may move between the two.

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

/**
 * Keeps the later clicks of a quick series from landing on what the first one put under the pointer.
 * @param {() => unknown} page This gives the page in view.
 * @param {(first: Element) => void} repeat This is called in their place, with what the first one hit.
 * @returns {void}
 */
export function guardQuickClicks(page, repeat) {
  /** @type {{page: unknown, target: EventTarget | null} | undefined} */
  let first;

  /** @type {(event: MouseEvent) => void} */
  const guard = (event) => {
    // A click that a script makes counts no presses, and is no part of a series.
    if (event.detail === 1 && event.type === "click") first = { page: page(), target: event.target };
    if (event.detail <= 1 || !first || first.page === page()) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "click" && first.target instanceof Element) repeat(first.target);
  };
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
}
