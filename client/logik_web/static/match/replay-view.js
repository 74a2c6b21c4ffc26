/** The ways on from a finished match, and the steps through it. */

import { isServersBot } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, translate } from "../game/translation.js";
import { turnsOf } from "../game/view.js";
import { joined, othersIn, rematchOffered } from "../game/wording.js";
import { matchPath, tournamentPath } from "../net/address.js";
import { button, link } from "../ui/controls.js";
import { labelled, make, memoised } from "../ui/dom.js";
import { oneClickMatch } from "../ui/one-click-match.js";
import { copyResult } from "./daily.js";

/** @import {Client} from "../net/client.js" */
/** @import {Stateful} from "../ui/dom.js" */
/** @import {Page} from "./page.js" */

const STEPS = [
  ["Home", N_("First turn"), "«"],
  ["ArrowLeft", N_("Previous turn"), "‹"],
  ["ArrowRight", N_("Next turn"), "›"],
  ["End", N_("Last turn"), "»"],
];

/**
 * They stand where the status did, since a player may still be tapping colours as the match ends.
 * @param {Page} page
 */
export function waysOn(page) {
  const analyse = page.analysis.possible && button(_("Analyse"), () => page.obey("analysis"));
  return [make("div", "buttons next", nextSteps(page), analyse, link("./", "button", _("Lobby"))), offerLine(page)];
}

/** @param {Page} page */
export function stepper({ replay, match: { state } }) {
  const { round, turn, step, isResult, isLast } = replay.position;
  const place = { round, turn, turns: turnsOf(state, round) };
  const words = state.settings.rounds
    ? _("Round {round}, turn {turn} of {turns}", place)
    : _("Turn {turn} of {turns}", place);
  const steps = STEPS.map(([key, label, sign], index) =>
    button(sign, () => replay.press(key), {
      ...labelled(translate(label)),
      "aria-disabled": index < 2 ? step === 0 : isLast,
    }),
  );
  const label = make("span", { class: "step", "aria-live": "polite" }, isResult ? _("Result") : words);
  return make("div", "buttons stepper", steps.slice(0, 2), label, steps.slice(2));
}

/** @param {Page} page */
function nextSteps(page) {
  const { state, client } = page.match;
  const level = page.rematch.isPossible && state.result?.ladder?.level;
  if (state.daily && state.seat !== null) return copyResult(page.match);
  if (!level) return wayOn(page);
  const isTheSame = state.players.some((each) => each && tables.levelByTag[each.tag] === level);
  const rematch = !isTheSame && button(_("Rematch"), () => page.obey("rematch"));
  return [nextBot(client, state.settings, state.private, level), rematch];
}

/** @type {(client: Client, terms: Terms, isPrivate: boolean, level: string) => Stateful} */
const nextBot = memoised((client, terms, isPrivate, level) => {
  const play = oneClickMatch(client, terms);
  const label = _("Next: Level {level} bot", { level });
  return button(label, () => play({ bot: level, private: isPrivate }), { class: "primary" });
});

/**
 * An offer that stands leaves its button in place and dead, so that a second click does not take it back.
 * @param {Page} page
 */
function wayOn({ rematch, match: { state } }) {
  const { offers, next } = state.rematch;
  if (next) return link(matchPath(next), "button primary", _("Go to the rematch"));
  if (state.tournament) return link(tournamentPath(state.tournament), "button primary", _("Standings"));
  if (!rematch.isPossible) return null;
  const isCalled = offers.length > 0 && !rematch.isOffered;
  const verb = state.players.length > 1 ? _("Rematch") : _("Play again");
  const isDead = rematch.isOffered || rematch.isStarting;
  return button(isCalled ? _("Accept rematch") : verb, () => isDead || rematch.offerOrWithdraw(), {
    class: isCalled ? "primary calling" : "primary",
    "aria-disabled": isDead,
  });
}

/** @param {Page} page */
function offerLine(page) {
  const { players, tournament } = page.match.state;
  const isBetweenPeople = players.length > 1 && players.every((each) => each && !isServersBot(each));
  return isBetweenPeople && !tournament && make("div", { class: "rematch-line", role: "status" }, offerInWords(page));
}

/** @param {Page} page */
function offerInWords({ rematch, match }) {
  const { state } = match;
  const { offers, next } = state.rematch;
  if (next) return null;
  const name = othersIn(state, offers);
  if (name) {
    const decline = state.seat !== null && button(_("Decline"), () => match.ask("decline"));
    return [make("span", "", rematchOffered(name, state)), decline];
  }
  const stakes = state.seat !== null && state.rematch_rated && _("A rematch is rated.");
  const remark = rematch.outcome || stakes;
  if (!rematch.isOffered) return remark && make("span", "", remark);
  const waiting = _("Waiting for {name} to accept.", { name: othersIn(state, [0, 1]) });
  const withdraw = button(_("Withdraw offer"), () => rematch.offerOrWithdraw());
  return [make("span", "", rematch.outcome || joined(" ", stakes, waiting)), withdraw];
}
