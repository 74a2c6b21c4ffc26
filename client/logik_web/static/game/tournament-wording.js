/** A tournament in words, for its own page, its matches and the lobby. */

import { Attendance, Format, Status } from "./concepts.js";
import { _, N_, ngettext, pgettext } from "./translation.js";
import { clockFace, isolated, joined, labelOf } from "./wording.js";

/** @import {Placing, TournamentListing} from "./messages.js" */

export const FORMATS = { [Format.SWISS]: N_("Swiss"), [Format.ROUND_ROBIN]: N_("round robin") };

/** Its name goes when its organiser is erased. @param {{name: string}} about */
export const tournamentName = ({ name }) => (name ? isolated(name) : _("Tournament"));

/** @param {TournamentListing} about */
export function factsInWords({ format, rounds, entrants, rated, private: byLink }) {
  return joined(
    " · ",
    labelOf(FORMATS, format),
    rounds && ngettext("{count} round", "{count} rounds", rounds),
    ngettext("{count} player", "{count} players", entrants),
    rated && pgettext("tournament", "rated"),
    byLink && pgettext("tournament", "private"),
  );
}

/** @param {TournamentListing} about */
export function progressInWords({ status, cancelled, round, rounds }) {
  if (cancelled) return _("Cancelled");
  if (status === Status.OVER) return _("Finished");
  if (status === Status.OPEN) return _("Open to join");
  return round && rounds ? pgettext("tournament", "Round {round} of {rounds}", { round, rounds }) : _("Starting");
}

/** Whether no round can be paired until somebody comes back. @param {Placing[]} placings all of them */
export const lacksPlayers = (placings) =>
  placings.filter(({ attendance }) => attendance === Attendance.PLAYING).length < 2;

/**
 * It is empty except during a pause.
 * @param {number} played the latest round @param {number | null} seconds @param {boolean} lacking from `lacksPlayers`
 */
export function countdownInWords(played, seconds, lacking) {
  if (seconds === null) return "";
  const round = played + 1;
  const time = clockFace(Math.ceil(seconds));
  if (lacking) return _("Fewer than two players are here. Waiting {time} for others to come back.", { time });
  if (seconds === 0) return _("Round {round} is about to start.", { round });
  return _("Round {round} starts in {time}.", { round, time });
}
