/**
 * Brief motion for what has just happened. styles/animations.css has the motion, for those who have not asked for less.
 *
 * Only an event that is heard live starts one. A reload or a reconnection brings a whole state and no event, so it
 * replays nothing. The page is already complete under the motion, and nothing waits for it.
 */

import { make } from "../ui/old-dom.js";

/** Longer than any of the motions. */
const ANIMATION_MS = 2000;
const CONFETTI = 24;
const BRIGHT_COLOURS = 6;

/** @param {HTMLElement} element */
export function animate(element) {
  element.toggleAttribute("data-animated", true);
  setTimeout(() => element.toggleAttribute("data-animated", false), ANIMATION_MS);
}

/** Throws pegs over the page. They take no click. @param {HTMLElement} page */
export function celebrate(page) {
  const pieces = Array.from({ length: CONFETTI }, (_unused, index) =>
    make("span", {
      "data-colour": index % BRIGHT_COLOURS,
      "--aim": (2 * index) / (CONFETTI - 1) - 1,
      "--strength": Math.random(),
    }),
  );
  const confetti = make("div", { class: "confetti", "aria-hidden": true }, pieces);
  page.append(confetti);
  setTimeout(() => confetti.remove(), ANIMATION_MS);
}
