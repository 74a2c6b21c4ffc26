/** A tournament's points in writing. */

import { Award } from "../game/concepts.js";
import { _, number } from "../game/translation.js";
import { joined } from "../game/wording.js";

/** `2½`, `½` or `0`. @param {number} points */
export function writePoints(points) {
  const whole = Math.floor(points);
  if (points - whole !== 0.5) return number(points);
  return whole ? `${number(whole)}½` : "½";
}

/** The count that chooses a plural. Half a point is said as one is. @param {number} points */
export const pointsAsCount = (points) => (points === 0.5 ? 1 : points);

/** By seat. @type {Record<string, number[]>} */
const POINTS = { [Award.WHITE]: [1, 0], [Award.BLACK]: [0, 1], [Award.DRAW]: [0.5, 0.5], [Award.NOBODY]: [0, 0] };

/** It is empty until the result. @param {Pairing} pairing */
export const pointsOf = ({ award, players }) =>
  award && Object.hasOwn(POINTS, award) ? POINTS[award].slice(0, players.length) : [];

/** `1–0`, or one figure for a bye. @param {Pairing} pairing */
export const scoreOf = (pairing) => pointsOf(pairing).map(writePoints).join("–");

/** @param {Pairing} pairing */
export const remarkOn = ({ forfeit, corrected }) =>
  joined(", ", forfeit && _("by forfeit"), corrected && _("corrected"));
