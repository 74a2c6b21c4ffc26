/** The pairings of a tournament's current round, or of an earlier one, with their results. */

import { Status } from "../game/concepts.js";
import { _, N_, pgettext, translateAround } from "../game/translation.js";
import { isolated, matchTitle } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { remarkOn, scoreOf } from "../standings/points.js";
import { button, link } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { entries, nameplate, summary } from "../ui/entries.js";
import { pager } from "../ui/paging.js";
import { correctionButton } from "./organiser-view.js";

/** @import {Tournament} from "../net/tournament.js" */
/** @import {TournamentLists} from "./lists.js" */
/** @import {Organiser} from "./organiser.js" */

/** @param {Tournament} tournament @param {TournamentLists} lists @param {Organiser | null} organiser */
export function roundCard(tournament, lists, organiser) {
  const { shown } = lists.pairings;
  if (!shown?.round) return null;
  const { round } = shown;
  const latest = tournament.state.round;
  const stepper = make(
    "div",
    "buttons",
    button("‹", () => lists.turnToRound(round - 1), { "aria-label": _("Previous round"), disabled: round === 1 }),
    button("›", () => lists.turnToRound(round + 1), { "aria-label": _("Next round"), disabled: round === latest }),
  );
  return make(
    "section",
    { class: "pairings card", "aria-label": _("Pairings") },
    make("div", "heading", make("h2", "", pgettext("tournament", "Round {round}", { round })), latest > 1 && stepper),
    entries(shown.entries.map((pairing) => entry(tournament, organiser, pairing))),
    pager(lists.pairings),
  );
}

/** @param {Tournament} tournament @param {Organiser | null} organiser @param {Pairing} pairing */
function entry({ client, state }, organiser, pairing) {
  const { match, players } = pairing;
  const [white, black] = players.map((player) => nameplate(player, ""));
  const own = players.some(({ id }) => id === client.player?.id);
  const attributes = { class: "entry", key: match ?? players[0].id, "data-own": own };
  if (!match) return make("li", attributes, summary(white), make("span", "badge", _("bye")));
  const who = translateAround(N_("{white} v {black}"), { white, black });
  const title = make("span", "unseen", matchTitle({ players, seat: null }));
  const toMatch = link(matchPath(match), "match-link", title, badge(pairing, state.status));
  return make(
    "li",
    attributes,
    summary(who, remarkOn(pairing)),
    toMatch,
    organiser && correctionButton(organiser, pairing),
  );
}

/** @param {Pairing} pairing @param {string} status the tournament's */
function badge(pairing, status) {
  if (pairing.award) return make("span", "badge score-badge", scoreOf(pairing) || isolated(pairing.award));
  return status === Status.OVER ? make("span", "badge", _("not counted")) : make("span", "badge open", _("Watch"));
}
