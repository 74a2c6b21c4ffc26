/** A list that changes by itself can move under a pointer that is about to click. */

/** About as long as it takes to see a change and hold back a finger. */
export const REACTION_MS = 600;

/** @param {Event} event */
const entryAt = ({ target }) => /** @type {Element} */ (target).closest("[data-key]")?.getAttribute("data-key");

/** Ignores a click on an entry that has only just slid under a resting mouse. @param {HTMLElement} lists */
export function ignoreMisclicks(lists) {
  /** @type {string | null | undefined} */
  let aimedAt;
  let slidAt = -Infinity;
  lists.addEventListener("mousemove", (event) => {
    aimedAt = entryAt(event);
  });
  new MutationObserver(() => {
    slidAt = performance.now();
  }).observe(lists, { childList: true, subtree: true });

  /** @param {MouseEvent} event */
  function check(event) {
    const byKey = event.detail === 0;
    if (byKey || entryAt(event) === aimedAt || performance.now() - slidAt > REACTION_MS) return;
    event.preventDefault();
    event.stopPropagation();
  }
  lists.addEventListener("click", check, { capture: true });
}
