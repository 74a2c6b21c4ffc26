/** What each `/word` does on a match's page, and when it can. The entry obeys those about notes and warnings itself. */

import { copyRow } from "../game/entry/edits.js";
import { turnOf } from "../game/entry/state.js";
import { randomCode } from "../game/pegs.js";
import { _ } from "../game/translation.js";
import { playerName } from "../game/wording.js";
import { matchPath, root, tournamentPath } from "../net/address.js";
import { copyable } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { go } from "../ui/navigation.js";
import { showRules } from "../ui/rules.js";
import { reportChat } from "./chat/reporting.js";

/** @import {Page} from "./page.js" */

/** @type {Record<string, {can?: (page: Page) => unknown, act: (page: Page, typed: string) => unknown}>} */
export const WORDS = {
  help: { act: ({ match }) => showRules(match.state) },
  notes: { can: ({ isPlaying }) => isPlaying, act: toggleNotes },
  code: { can: ({ isPlaying }) => isPlaying, act: (page) => page.toggleCode() },
  random: {
    can: ({ moves }) => turnOf(moves.entry) !== null,
    act: ({ moves }) => moves.apply(copyRow, randomCode(moves.entry.rules)),
  },
  suggest: {
    can: ({ match, moves: { entry } }) => match.state.coached && entry.place.due,
    act: ({ moves }) => moves.suggest(),
  },
  hint: { act: (page) => page.toggleWords() },
  board: { act: (page, round) => page.lookBack(Number(round)) },
  say: { can: ({ match, chat }) => match.client.hasChat && !chat.isMuted, act: ({ chat }, text) => chat.say(text) },
  mute: { act: ({ chat }) => chat.setMuted(true) },
  unmute: { act: ({ chat }) => chat.setMuted(false) },
  player: { can: opponentOf, act: (page) => open(new URL(`p/${opponentOf(page)?.tag}`, root)) },
  block: { can: opponentOf, act: (page) => block(page, true) },
  unblock: { can: opponentOf, act: (page) => block(page, false) },
  report: { can: ({ chat }) => chat.others.length > 0, act: ({ chat }, reason) => reportChat(chat, reason) },
  link: { act: showLink },
  claim: {
    can: ({ match }) => match.claimIn === 0,
    act: ({ match, context }) => match.client.attempt("claim", { match: match.id }, context.signal),
  },
  resign: { can: ({ resignation }) => resignation.way, act: ({ resignation }) => resignation.ask() },
  rematch: { can: ({ rematch }) => rematch.isPossible, act: ({ rematch }) => rematch.offerOrWithdraw() },
  analysis: { can: ({ analysis }) => analysis.possible, act: showAnalysis },
  standings: {
    can: ({ tournament }) => tournament,
    act: ({ match }) => go(tournamentPath(match.state.tournament ?? "")),
  },
  inbox: { act: ({ context }) => context.showInbox() },
  quit: { act: () => go("./") },
};

/** For a spectator, White. @param {Page} page */
function opponentOf({ match: { state } }) {
  return state.players.find((player, seat) => player?.tag && seat !== state.seat);
}

/** @param {Page} page */
function toggleNotes(page) {
  page.notesAreOpen = !page.notesAreOpen;
}

/** @param {Page} page @param {boolean} blocked */
async function block(page, blocked) {
  const opponent = opponentOf(page) ?? null;
  await page.match.client.attempt("block", { player: opponent?.tag, blocked }, page.context.signal);
  const name = playerName(opponent);
  page.moves.tell(blocked ? _("You have blocked {name}.", { name }) : _("{name} is no longer blocked.", { name }));
}

/** @param {Page} page */
function showLink({ match: { client, id } }) {
  const link = client.site + matchPath(id);
  dialog(_("Link"), copyable(_("Anyone who has this link can watch"), link));
}

/** @param {Page} page */
async function showAnalysis(page) {
  page.analysisIsOpen = true;
  page.replay.opensAtStory = true;
  await page.analysis.ask();
  requestAnimationFrame(() => document.querySelector(".analysis")?.scrollIntoView({ block: "start" }));
}
