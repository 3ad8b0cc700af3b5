/** Gives a view that covers the page a step in the browser's history, so that Back closes the view and stays on the page. */
export class BackStep {
  #wanted = false;
  /** The step is being taken out again, which the browser does a moment later. */
  #leaving = false;

  /** @param {() => void} onBack This is called when the person goes back from the step. */
  constructor(onBack) {
    addEventListener("popstate", () => {
      const byPerson = !this.#leaving;
      this.#leaving = false;
      if (!this.#wanted) return;
      this.#wanted = false;
      if (byPerson) onBack();
      else this.add();
    });
  }

  /** @returns {void} */
  add() {
    try {
      if (!this.#leaving) history.pushState(history.state, "");
      this.#wanted = true;
    } catch {
      // Safari refuses this after a hundred quick changes of the history. The view then has no step.
    }
  }

  /** @returns {void} */
  remove() {
    if (this.#wanted && !this.#leaving) {
      this.#leaving = true;
      history.back();
    }
    this.#wanted = false;
  }
}
