/** The viewer's own part in a tournament: joining, their place and their match, leaving and coming back. */

import { nameForms } from "../account/dialogs.js";
import { Attendance, Status } from "../game/concepts.js";
import { hasRoundsToCome, obstacleToJoining } from "../game/tournament-wording.js";
import { _, N_, ngettext } from "../game/translation.js";
import { joined, playerName } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { gameDue } from "../net/tournament.js";
import { pointsAsCount, writePoints } from "../standings/points.js";
import { aroundName, commitButton, link } from "../ui/controls.js";
import { make } from "../ui/dom.js";

/** @import {Tournament} from "../net/tournament.js" */

/**
 * The way in is above the words, and the way out is below, so neither takes the other's place.
 * @param {Tournament} tournament
 */
export function entrantCard(tournament) {
  const { state } = tournament;
  const { attendance, status } = state.about;
  const place = state.own && state.round > 0 && make("h2", "", placeInWords(state.own));
  const sentence = situationInWords(state);
  if (!place && !sentence) return null;
  const situation = sentence && make("p", attendance === Attendance.ABSENT ? "problem" : "", sentence);
  const mayLeave = attendance === Attendance.PLAYING && status !== Status.OVER;
  return make(
    "section",
    { class: "entrant-card card", "aria-label": _("You") },
    wayIn(tournament),
    make("div", { class: "stack", role: "status" }, place, situation),
    mayLeave && commitButton(_("Leave the tournament"), () => tournament.ask("leave_tournament"), { class: "leave" }),
  );
}

/** @param {Tournament} tournament */
function wayIn(tournament) {
  const { about } = tournament.state;
  const { attendance } = about;
  if (about.status === Status.OVER || attendance === Attendance.REMOVED) return null;
  /** @param {string} label */
  const join = (label) => commitButton(label, () => tournament.ask("join_tournament"), { class: "primary large" });
  if (!attendance)
    return !obstacleToJoining(about) && (tournament.client.player ? join(_("Join")) : guestForms(tournament));
  const due = gameDue(tournament.state)?.match;
  return [
    attendance !== Attendance.PLAYING && hasRoundsToCome(about) && join(_("Come back")),
    due && link(matchPath(due), "button primary large", _("Go to your match")),
  ];
}

/** @param {Tournament} tournament */
function guestForms({ client, id }) {
  const next = (/** @type {AbortSignal} */ staying) => client.attempt("join_tournament", { tournament: id }, staying);
  return nameForms(client, _("Join"), { next });
}

/** @param {Placing} own */
function placeInWords({ rank, points }) {
  return ngettext("Place {rank}, with {points} point", "Place {rank}, with {points} points", pointsAsCount(points), {
    rank,
    points: writePoints(points),
  });
}

/** @param {TournamentPage} state */
function situationInWords(state) {
  const { about } = state;
  if (about.cancelled) return _("The tournament was cancelled.");
  if (about.attendance === Attendance.REMOVED) return _("The organiser has removed you from this tournament.");
  if (about.status === Status.OVER) return "";
  const sitsOut = about.attendance === Attendance.ABSENT || about.attendance === Attendance.LEFT;
  if (sitsOut && !hasRoundsToCome(about) && !gameDue(state)) return _("The last matches are being played.");
  if (about.attendance === Attendance.ABSENT)
    return _("You missed your match, so you are left out of the next rounds.");
  if (about.attendance === Attendance.LEFT) {
    const stillCounts = gameDue(state) && _("Your match of this round still counts.");
    return joined(" ", _("You have left, so you are not paired."), stillCounts);
  }
  if (about.attendance) return playingInWords(state);
  if (obstacleToJoining(about)) return obstacleToJoining(about);
  if (about.round > 0) return _("It has begun, but you can join the next round with half a point.");
  return _("Join, and each round will take you to your match.");
}

/** @param {TournamentPage} state */
function playingInWords(state) {
  const due = gameDue(state);
  if (due) return aroundName(N_("Your match against {name} is being played."), playerName(due.opponent));
  if (state.round === 0) return _("You have joined. Keep this page open, and it will take you to your first match.");
  const game = state.own?.games.find(({ round }) => round === state.round);
  if (game && !game.match) return joined(" ", _("You have a bye in this round."), _("You get the point."));
  if (state.round === state.about.rounds) return _("The last matches are being played.");
  return _("You are in, and each round will take you to your match.");
}
