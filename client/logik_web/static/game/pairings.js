/** The pairings of every round of a tournament. The server lists only the current round's, and each player's games. */

import { Award } from "./concepts.js";

/** @param {Placing[]} placings all of them, with their games @returns {(Pairing & {round: number})[]} */
export function pairingsOf(placings) {
  const games = placings.flatMap(({ player, games }) => games.map((game) => ({ ...game, player })));
  const blacks = new Map(games.filter(({ seat }) => seat === 1).map(({ match, points }) => [match, points]));
  const whites = games.filter(({ seat }) => seat === 0);
  return whites.map(({ round, match, player, opponent, points, forfeit, corrected }) => ({
    round,
    match,
    players: opponent ? [player, opponent] : [player],
    award: awardOf(points, blacks.get(match) ?? 0),
    forfeit,
    corrected,
  }));
}

/** @param {number | null} white @param {number} black */
function awardOf(white, black) {
  if (white === null) return null;
  if (white === black) return white ? Award.DRAW : Award.NOBODY;
  return white > black ? Award.WHITE : Award.BLACK;
}
