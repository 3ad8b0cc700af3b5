/**
 * An option that is moved by its arrow leaves the pointer behind. Further clicks on that spot still mean the same arrow,
 * whatever stands there now, until the pointer leaves the spot or the person scrolls or presses a key.
 */
export class RepeatedClicks {
  /** @type {{spot: DOMRect, repeat: () => void, at: number} | undefined} */
  #first;

  /**
   * @param {HTMLElement} list
   * @param {number} tapMS A finger leaves the spot unnoticed, so its taps belong together only if they are this close.
   */
  constructor(list, tapMS) {
    list.addEventListener("click", (event) => this.#click(event), true);
    list.addEventListener("pointermove", (event) => this.#isOnSpot(event) || this.#end());
    list.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.#end());
    list.addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType !== "mouse" && performance.now() - (this.#first?.at ?? 0) >= tapMS) this.#end();
    });
    for (const type of ["keydown", "wheel", "pointercancel"]) list.addEventListener(type, () => this.#end(), { passive: true });
  }

  /**
   * @param {Element} arrow This has been clicked, and has not moved yet.
   * @param {() => void} repeat
   * @returns {void}
   */
  start(arrow, repeat) {
    this.#first = { spot: arrow.getBoundingClientRect(), repeat, at: performance.now() };
  }

  /** @returns {void} */
  #end() {
    this.#first = undefined;
  }

  /**
   * @param {MouseEvent} event
   * @returns {boolean}
   */
  #isOnSpot({ clientX, clientY }) {
    const spot = this.#first?.spot;
    return spot !== undefined && clientX >= spot.left - 1 && clientX <= spot.right && clientY >= spot.top - 1 && clientY <= spot.bottom;
  }

  /**
   * @param {MouseEvent} event
   * @returns {void}
   */
  #click(event) {
    if (event.detail === 0 || !this.#isOnSpot(event)) this.#end();
    if (!this.#first) return;
    event.preventDefault();
    event.stopPropagation();
    this.#first.at = performance.now();
    this.#first.repeat();
  }
}
