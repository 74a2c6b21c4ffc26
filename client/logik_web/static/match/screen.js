/** A match's page. The same link invites, plays, spectates and replays. */

import { _ } from "../game/translation.js";
import { matchTitle, othersIn, startInWords, withInvited } from "../game/wording.js";
import { follow } from "../net/match.js";
import { Refusal } from "../net/socket.js";
import { screenStorage } from "../net/storage.js";
import { every, TICK_MS } from "../net/timing.js";
import { deadEnd } from "../ui/controls.js";
import { classes, make, mount, redraw } from "../ui/dom.js";
import { introduction } from "../ui/introduction.js";
import { setTitle, takeUnheardKeys } from "../ui/navigation.js";
import { disguiseNote } from "./analysis/retry.js";
import { story } from "./analysis/story.js";
import { analysisTable } from "./analysis/table.js";
import { boards } from "./board.js";
import { Chat } from "./chat/chat.js";
import { chatCard, chatLink } from "./chat/view.js";
import { claimNotice } from "./claim.js";
import { watchClock } from "./clock-alerts.js";
import { dailyFirst, dailyNews } from "./daily.js";
import { details } from "./details.js";
import { dock } from "./dock.js";
import { hintsHeard, keyToHints, reading } from "./hints-in-words.js";
import { invitation, savedPlayers } from "./invitation.js";
import { hearKeys } from "./moves/keyboard.js";
import { Page } from "./page.js";
import { waysOn } from "./replay-view.js";
import { roundStepper, scoreLine } from "./score.js";
import { faults, liveChances, statusLine } from "./status.js";
import { tournamentStrip } from "./tournament/strip.js";

/** @import {Match} from "../net/match.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** The last match that was on screen, whose chat a rematch goes on with. @type {Page | undefined} */
let previous;

/** @param {ScreenContext} context @param {string} id @param {(match: Match) => Child} [guide] what a lesson adds */
export async function matchScreen(context, id, guide) {
  const { client, main, signal } = context;
  const interrupted = screenStorage.get("interrupted", false);
  const wasTyping = previous?.rematch.isStarting ? previous.moves.entry.text : interrupted;
  screenStorage.set("interrupted", false);
  // The chat is drawn before the match has come, so that no key of a sentence falls between two screens.
  const chat = Chat.continuing(previous?.chat, client, id, interrupted);
  let view = () => make("div", "match", make("aside", "", chatCard(chat, false)));
  mount(main, () => view(), signal);
  try {
    context.match = await follow(client, id, signal);
    if (signal.aborted) return;
    const page = new Page(context, context.match, chat, Boolean(guide));
    previous = page;
    chat.turnTo(page.match);
    const needsCard = takeUnheardKeys() || wasTyping;
    if (needsCard && page.isPlaying) page.moves.apply((entry) => ({ ...entry, card: greeting(page.match) }));
    hearKeys(page, signal);
    watchClock(page.match, signal);
    every(TICK_MS, signal, () => (page.match.state.prompt || page.tournament || page.daily) && redraw());
    view = () => matchView(page, guide?.(page.match));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    view = () =>
      make("div", "column", error.code === "daily_first" ? dailyFirst(error.message) : deadEnd(error.message));
  }
  redraw();
}

/** @param {Match} match */
const greeting = ({ state }) => startInWords(othersIn(state, [...state.players.keys()]));

/** A guest, or anyone whom a link offers a seat. @param {Match} match */
function mayBeNew({ client, state: { seat, prompt, result, invited } }) {
  return !client.player || (seat === null && !prompt && !result && !invited);
}

/** @param {Page} page @param {Child} guide */
function matchView(page, guide) {
  const { match, shown, chat } = page;
  const { state } = match;
  const hasBoards = !state.players.includes(null);
  setTitle(match.due && _("● Your move"), matchTitle(withInvited(state)));
  const table = make(
    "div",
    "table",
    make(
      "div",
      "above",
      ...(state.result && !guide ? waysOn(page) : []),
      make("div", "status-line", statusLine(match), chatLink(chat)),
      scoreLine(state, roundStepper(page)),
      !state.result && liveChances(match),
      hintsHeard(state),
    ),
    make(
      "div",
      "told",
      faults(match),
      claimNotice(page),
      tournamentStrip(page),
      guide,
      dailyNews(page),
      disguiseNote(state),
      savedPlayers(match),
      invitation(match),
      mayBeNew(match) && introduction(() => match.state),
      page.hintIsInWords && !guide && reading(state, shown),
    ),
    hasBoards && boards(match, shown),
    !guide && story(page),
    dock(page),
  );
  return make(
    "div",
    {
      class: classes("match", hasBoards && "seated", state.prompt && "running", page.notesAreOpen && "noting"),
      "data-guided": Boolean(guide),
    },
    table,
    make("aside", "", chatCard(chat), details(page), hasBoards && keyToHints(page)),
    analysisTable(page),
  );
}
