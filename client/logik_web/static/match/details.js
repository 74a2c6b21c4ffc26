/** What is being played, the score by round, and what a player can do besides moving. */

import { isLong } from "../account/recovery-offer.js";
import { Mode } from "../game/concepts.js";
import { playedOut, roundScore } from "../game/judge.js";
import { _, N_, translate, translateAround } from "../game/translation.js";
import { isAlone } from "../game/view.js";
import {
  dailyTitle,
  joined,
  nameInSeat,
  ratedOrNot,
  scoringRule,
  spectatorCount,
  termsInWords,
  withInvited,
} from "../game/wording.js";
import { wantsPush } from "../net/notifications.js";
import { button, table, tableRow } from "../ui/controls.js";
import { make, memoised } from "../ui/dom.js";
import { playerLink } from "../ui/entries.js";
import { pegs } from "../ui/pegs.js";

/** @import {Page} from "./page.js" */

/**
 * Names lead to profiles, except for a player in a running match, whom a stray tap would take out of it.
 * @param {State} state
 */
function title(state) {
  const seated = withInvited(state);
  if (seated.players.includes(null)) return _("Invitation");
  const playing = state.seat !== null && state.prompt !== null;
  const [white, black] = seated.players.map((player, seat) =>
    playing ? make("bdi", { translate: "no" }, nameInSeat(seated, seat)) : playerLink(player, nameInSeat(seated, seat)),
  );
  if (!black) return translateAround(N_("{name}, solo"), { name: white });
  return translateAround(N_("{white} v {black}"), { white, black });
}

/** @param {Page} page */
export function details(page) {
  const { state } = page.match;
  const { way } = page.resignation;
  const hasCode = page.isPlaying && state.settings.mode !== Mode.SOLO;
  const label = page.codeIsHidden ? _("Show my code") : _("Hide my code");
  const hide = hasCode && button(label, () => page.toggleCode(), { key: "hide", title: "F3" });
  const actions =
    way &&
    make(
      "div",
      "buttons",
      hide,
      button(translate(way.verb), () => page.resignation.ask()),
    );
  return make("section", "card details", about(state), offerToNotify(page), actions, scores(state));
}

/** In a long match, it leads to the switch. @param {Page} page */
function offerToNotify({ match: { state, client }, context }) {
  if (state.seat === null || !isLong(state) || !isSecureContext || wantsPush(client)) return null;
  return button(_("Notify me of my move"), context.showInbox);
}

const about = memoised((/** @type {State} */ state) => {
  const facts = [
    state.daily ? dailyTitle(state.daily) : !isAlone(state) && ratedOrNot(state.rated),
    state.coached && _("coached"),
    state.private && _("private"),
    !state.invited && state.spectators && spectatorCount(state.spectators),
  ];
  const terms = make("p", "quiet", termsInWords(state.settings), make("br"), joined(" · ", ...facts));
  return make("div", "", make("h1", "", title(state)), terms);
});

const scores = memoised((/** @type {State} */ state) => {
  const { settings } = state;
  if (settings.rounds === null) return null;
  const rounds = state.boards
    .filter((board) => playedOut(settings, board))
    .map((board) =>
      tableRow(nameInSeat(state, board.breaker), board.code && pegs(board.code), String(roundScore(settings, board))),
    );
  const byRound = rounds.length > 0 && table([_("Breaker"), _("Code"), _("Score")], rounds);
  return make("div", "stack", make("p", "quiet", scoringRule(settings)), byRound);
});
