/**
 * The line beside a tournament's match: which tournament it is, and in the end what the match gave and what comes
 * next.
 */

import { Attendance, Award, Status } from "../../game/concepts.js";
import { earlyEndInWords, hasRoundsToCome, tournamentName } from "../../game/tournament-wording.js";
import { _, N_, translateAround } from "../../game/translation.js";
import { joined, playerName } from "../../game/wording.js";
import { matchPath, tournamentPath } from "../../net/address.js";
import { gameDue } from "../../net/tournament.js";
import { button, link } from "../../ui/controls.js";
import { classes, make } from "../../ui/dom.js";

/** @import {Tournament} from "../../net/tournament.js" */
/** @import {Page} from "../page.js" */

/** @param {Page} page */
export function tournamentStrip({ tournament, match }) {
  if (!tournament?.state) return null;
  const { state, game, followed } = tournament;
  const { result } = match.state;
  const award = game ? awardInWords(state, game) : "";
  const name = link(tournamentPath(tournament.id), "", make("bdi", { translate: "no" }, tournamentName(state)));
  const round = make("span", "", String(game?.round));
  const outcome = joined(" ", award, !result && _("This match no longer counts in the tournament."));
  const parts = [make("strong", "", outcome), followed && next(followed, match.id)];
  // Beside a running match, a phone has room for only the first lines.
  const gave = award && (result ? parts : parts.reverse());
  return make(
    "section",
    { class: classes("strip", (result || award) && "decided"), "aria-label": _("Tournament") },
    make("span", "event", game ? translateAround(N_("{name}, round {round}"), { name, round }) : name),
    make("div", { class: "gave", role: "status" }, gave),
    make("span", { role: "timer" }, followed?.countdown),
  );
}

/** @param {Tournament} tournament @param {string} match the one on screen */
function next(tournament, match) {
  const { about, status } = tournament.state;
  const due = gameDue(tournament.state)?.match;
  if (due && due !== match) return link(matchPath(due), "button primary", _("Go to your match"));
  if (status === Status.OVER)
    return make("span", "", joined(" ", _("The tournament is over."), earlyEndInWords(about)));
  if (about.attendance === Attendance.REMOVED) {
    return make("span", "", _("The organiser has removed you from this tournament."));
  }
  if (about.attendance !== Attendance.ABSENT || !hasRoundsToCome(about)) return null;
  const comeBack = button(_("Come back"), () => tournament.ask("join_tournament"), { class: "primary" });
  return make("span", "", _("You missed your match, so you are left out of the next rounds."), " ", comeBack);
}

/** @param {TournamentPage} state @param {Encounter | Pairing} game the viewer's own, or else anybody's */
function awardInWords(state, game) {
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
