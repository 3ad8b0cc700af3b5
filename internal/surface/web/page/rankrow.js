import { Card } from "./card.js";
import { el, setText } from "./dom.js";

/** @import { RankList } from "./rank.js" */
/** @import { RowView } from "./types.js" */

/**
 * One option of a rank. Its grip shows its place, has the focus, and is what a finger drags.
 * @extends {Card<HTMLButtonElement>}
 */
export class RankRow extends Card {
  /**
   * @param {RankList} list
   * @param {RowView} data
   */
  constructor(list, data) {
    const grip = el("button", { type: "button", class: "grip" });
    const title = el("div", { class: "title" });
    super(list, data, grip, title, false);
    const { advised } = list.rank;
    const advice =
      advised && el("span", { class: "badge advice", id: `advice-${data.index}` }, `Recommended place: ${advised.indexOf(data.index) + 1}`);
    if (advice) grip.setAttribute("aria-describedby", `${advice.id} ${grip.getAttribute("aria-describedby")}`);
    this.up = this.#drawArrow("↑", `Move ${this.name} up`, (byPointer) => list.nudge(this, -1, byPointer));
    this.down = this.#drawArrow("↓", `Move ${this.name} down`, (byPointer) => list.nudge(this, 1, byPointer));
    if (advice) title.append(advice);
    this.head = el("div", { class: "head" }, grip, title, this.up, this.down);
    this.element.prepend(this.head);
    this.element.role = "listitem";
  }

  /**
   * @param {string} arrow
   * @param {string} name
   * @param {(byPointer: boolean) => void} move
   * @returns {HTMLButtonElement}
   */
  #drawArrow(arrow, name, move) {
    const element = el("button", { type: "button", class: "arrow", "aria-label": name }, arrow);
    element.addEventListener("click", (event) => move(event.detail > 0));
    return element;
  }

  /**
   * An arrow that leads nowhere is not disabled outright, since that would take the focus from it.
   * @param {number} place This counts from 0.
   * @param {number} count
   * @param {boolean} held
   * @returns {void}
   */
  paint(place, count, held) {
    setText(this.input, `${place + 1}`);
    this.input.ariaLabel = `${this.name}, place ${place + 1} of ${count}`;
    this.input.ariaPressed = `${held}`;
    this.up.ariaDisabled = `${place === 0}`;
    this.down.ariaDisabled = `${place === count - 1}`;
    this.field?.paint();
  }
}
