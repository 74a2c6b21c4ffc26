/**
 * The line above a tournament's match: which tournament it is, and in the end what the match gave and what comes next.
 *
 * A player follows the tournament, because the organiser can decide their match while it goes on. A spectator only
 * looks, because a club shares one allowance of requests.
 */

import { Attendance, Status } from "../../game/concepts.js";
import { pairingsOf } from "../../game/pairings.js";
import { earlyEndInWords, hasRoundsToCome, tournamentName } from "../../game/tournament-wording.js";
import { _, N_, translateAround } from "../../game/translation.js";
import { joined } from "../../game/wording.js";
import { matchPath, tournamentPath } from "../../net/address.js";
import { every, TICK_MS } from "../../net/timing.js";
import { allStandings, followTournament, gameDue } from "../../net/tournament.js";
import { button, link } from "../../ui/old-controls.js";
import { make, refill, setAttributes } from "../../ui/old-dom.js";
import { awardInWords } from "./award.js";
import { returnToStandings } from "./back-to-standings.js";
import { goToDueMatches, noteVisit } from "./go-to-match.js";

/** @import {Pairing, TournamentPage} from "../../game/messages.js" */
/** @import {Match} from "../../net/match.js" */
/** @import {Tournament} from "../../net/tournament.js" */

export class TournamentStrip {
  #title = make("span", "event");
  #outcome = make("div", { class: "gave", role: "status" });
  #countdown = make("span", { role: "timer" });
  element = make(
    "section",
    { class: "strip", "aria-label": _("Tournament") },
    this.#title,
    this.#outcome,
    this.#countdown,
  );
  #match;
  #id;
  #signal;
  #changed;
  #ended;
  /** @type {TournamentPage | undefined} */
  #state;
  /** @type {Tournament | undefined} */
  #followed;
  /** For a spectator. @type {(Pairing & {round: number}) | undefined} */
  #pairing;

  /** @param {Match} match @param {string} id @param {() => void} changed @param {AbortSignal} signal */
  constructor(match, id, changed, signal) {
    this.#match = match;
    this.#id = id;
    this.#changed = changed;
    this.#signal = signal;
    this.#ended = Boolean(match.state.result);
    noteVisit(match.client, match.id);
    if (match.state.seat === null) this.#look();
    else this.#follow();
  }

  /** What takes the place of a rematch. */
  get wayBack() {
    return link(tournamentPath(this.#id), "button primary", _("Standings"));
  }

  update() {
    const { result, seat } = this.#match.state;
    if (result && !this.#ended) {
      this.#ended = true;
      if (seat === null) this.#look();
      else this.element.append(returnToStandings(this.#id, this.#signal));
      this.#followed?.refresh();
    }
    const state = this.#state;
    const game = state?.own?.games.find(({ match }) => match === this.#match.id) ?? this.#pairing;
    const award = state && game ? awardInWords(state, game) : "";
    setAttributes(this.element, { "data-decided": Boolean(result || award) });
    if (!state) return;
    const name = link(tournamentPath(this.#id), "", tournamentName(state));
    const round = make("span", "", String(game?.round));
    refill(this.#title, game ? translateAround(N_("{name}, round {round}"), { name, round }) : name);
    const outcome = joined(" ", award, !result && _("This match no longer counts in the tournament."));
    refill(this.#outcome, award && [make("strong", "", outcome), this.#next(state)]);
  }

  /** @param {TournamentPage} state */
  #next(state) {
    const followed = this.#followed;
    if (!followed) return null;
    const due = gameDue(state)?.match;
    if (due && due !== this.#match.id) return link(matchPath(due), "button primary", _("Go to your match"));
    if (state.status === Status.OVER) {
      return make("span", "", joined(" ", _("The tournament is over."), earlyEndInWords(state.about)));
    }
    const { attendance } = state.about;
    if (attendance === Attendance.REMOVED)
      return make("span", "", _("The organiser has removed you from this tournament."));
    if (attendance !== Attendance.ABSENT || !hasRoundsToCome(state.about)) return null;
    const comeBack = button(_("Come back"), () => followed.ask("join_tournament"), { class: "primary" });
    return make("span", "", _("You missed your match, so you are left out of the next rounds."), " ", comeBack);
  }

  async #look() {
    const { client, id } = this.#match;
    const state = await client.request("tournament", { tournament: this.#id }, this.#signal);
    const current = state.pairings.find(({ match }) => match === id);
    if (current) this.#pairing = { ...current, round: state.round };
    else {
      this.#pairing = pairingsOf(await allStandings(client, this.#id, this.#signal)).find(({ match }) => match === id);
    }
    this.#state = state;
    this.#changed();
  }

  async #follow() {
    const tournament = await followTournament(this.#match.client, this.#id, this.#signal);
    const goToDueMatch = goToDueMatches(tournament);
    every(TICK_MS, this.#signal, () => refill(this.#countdown, tournament.countdown));
    this.#followed = tournament;
    tournament.onchange = () => {
      this.#state = tournament.state;
      this.#changed();
      // A match that no longer counts here may still be rated, so nobody is taken out of it.
      if (this.#ended) goToDueMatch();
    };
    tournament.onchange();
  }
}
