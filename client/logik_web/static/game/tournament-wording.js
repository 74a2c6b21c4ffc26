/** A tournament in words, for its own page, its matches and the lobby. */

import { Format, Status } from "./concepts.js";
import { tables } from "./tables.js";
import { _, ngettext, pgettext, translate } from "./translation.js";
import { clockFace, isolated, joined, labelOf } from "./wording.js";

/** Its name goes when its organiser is erased. @param {{name: string}} about */
export const tournamentName = ({ name }) => (name ? isolated(name) : _("Tournament"));

/** @param {TournamentListing} about */
export function factsInWords({ format, cycles, status, round, rounds, entrants, rated, private: byLink }) {
  const endedEarly = status === Status.OVER && round > 0 && round !== rounds;
  return joined(
    " · ",
    cycles === 2 ? _("double round robin") : labelOf(tables.titles.formats, format),
    rounds && !endedEarly && ngettext("{count} round", "{count} rounds", rounds),
    rounds && endedEarly && _("ended in round {round} of {rounds}", { round, rounds }),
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

/** Why it ended early, and what that did to its last round, or "". @param {TournamentListing} about */
export function earlyEndInWords({ cause, round, cut_short }) {
  return joined(
    " ",
    cause && Object.hasOwn(tables.endings.early, cause) && translate(tables.endings.early[cause]),
    cut_short && _("Round {round} was cut short, so only its finished matches count.", { round }),
  );
}

/** Whether somebody who sits out has anything to come back for. @param {TournamentListing} about */
export const hasRoundsToCome = ({ status, round, rounds }) => status !== Status.OVER && round !== rounds;

/** Why a newcomer cannot join an unfinished tournament, or "". @param {TournamentListing} about */
export function obstacleToJoining({ status, format, round, rounds, entrants }) {
  if (status === Status.LIVE && format === Format.ROUND_ROBIN) {
    return _("This round robin has begun, so nobody else can join. You can still watch it.");
  }
  if (round === rounds) return _("The last round has begun, so nobody else can join. You can still watch it.");
  const most = tables.most.entrants;
  return entrants >= most ? _("This tournament is full: it takes {most} players.", { most }) : "";
}

/** It is empty except during a pause. @param {TournamentPage} state @param {number | null} seconds */
export function countdownInWords(state, seconds) {
  if (seconds === null) return "";
  const round = state.round + 1;
  const time = clockFace(Math.ceil(seconds));
  if (state.waiting) return _("No round can be paired now. Waiting {time} for others to come back.", { time });
  if (seconds === 0) return _("Round {round} is about to start.", { round });
  return _("Round {round} of {rounds} starts in {time}.", { round, rounds: state.about.rounds ?? round, time });
}
