// A long file scrolls in a box of its own. Reading on with Space goes through each box, and does not pass it unread.

/** Space scrolls by this much of the window or the box, as a browser's own does. */
const SCROLL_SHARE = 0.85;

/**
 * @param {Element} box
 * @param {1 | -1} direction
 * @returns {boolean}
 */
function hasMore(box, direction) {
  const left = direction > 0 ? box.scrollHeight - box.clientHeight - box.scrollTop : box.scrollTop;
  return left > 1;
}

/**
 * Scrolls down or up by about one screen, and reports whether anything moved.
 * @param {1 | -1} direction
 * @returns {boolean}
 */
export function readOn(direction) {
  const boxes = [...document.querySelectorAll(".file-box")].filter((box) => hasMore(box, direction));
  if (direction < 0) boxes.reverse();
  const before = scrollY;
  let distance = SCROLL_SHARE * innerHeight;
  for (const box of boxes) {
    const { top, bottom, height } = box.getBoundingClientRect();
    const isPassed = direction > 0 ? top < 0 : bottom > innerHeight;
    if (isPassed) continue;
    if (top >= 0 && bottom <= innerHeight) {
      box.scrollBy(0, direction * SCROLL_SHARE * height);
      return true;
    }
    const toMiddle = (top + bottom - innerHeight) / 2;
    distance = Math.min(distance, direction * toMiddle);
    break;
  }
  scrollBy(0, direction * distance);
  return scrollY !== before;
}
