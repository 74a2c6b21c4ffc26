/** What a match gave in its tournament, in words. */

import { Award, Status } from "../../game/concepts.js";
import { _ } from "../../game/translation.js";
import { joined, playerName } from "../../game/wording.js";

/** @param {TournamentPage} state @param {Encounter | Pairing} game the viewer's own, or else anybody's */
export function awardInWords(state, game) {
  const decided = "points" in game ? game.points !== null : game.award !== null;
  if (!decided)
    return state.status === Status.OVER ? _("The tournament was ended first, so this match gave no point.") : "";
  const given = "points" in game ? ownAward(game) : anyAward(game);
  return joined(" ", game.corrected && _("The organiser set the result."), given);
}

/** @param {Encounter} game */
function ownAward({ points, forfeit, corrected }) {
  const isForfeit = forfeit && !corrected;
  if (points === 1) return isForfeit ? _("You get the point by forfeit.") : _("You get the point.");
  if (points) return _("You get half a point.");
  return isForfeit ? _("You forfeit this round, and get no point.") : _("You get no point.");
}

/** @param {Pairing} pairing */
function anyAward({ players, award, forfeit }) {
  if (award === Award.DRAW) return _("Each player gets half a point.");
  if (award !== Award.WHITE && award !== Award.BLACK) return _("Neither player gets a point.");
  const name = playerName(players[award === Award.WHITE ? 0 : 1]);
  return forfeit ? _("{name} gets the point by forfeit.", { name }) : _("{name} gets the point.", { name });
}
