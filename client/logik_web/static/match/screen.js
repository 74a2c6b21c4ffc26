/** A match's page. The same link invites, plays, spectates and replays. */

import { _, language } from "../game/translation.js";
import { matchTitle, withInvited } from "../game/wording.js";
import { follow } from "../net/match.js";
import { Refusal } from "../net/socket.js";
import { tabStorage } from "../net/storage.js";
import { introduction } from "../ui/introduction.js";
import { goToMatch, setTitle } from "../ui/navigation.js";
import { deadEnd } from "../ui/old-controls.js";
import { fill, make, setAttributes } from "../ui/old-dom.js";
import { Story } from "./analysis/story.js";
import { AnalysisTable } from "./analysis/table.js";
import { Boards } from "./boards.js";
import { Chat } from "./chat/chat.js";
import { unreadNotice } from "./chat/transcript.js";
import { claimNotice } from "./claim.js";
import { Details } from "./details.js";
import { Editor } from "./editor/editor.js";
import { EditorPanel } from "./editor/panel.js";
import { invitation } from "./invitation.js";
import { Keyboard } from "./keyboard.js";
import { liveChances } from "./live-chances.js";
import { Replay } from "./replay.js";
import { Rounds } from "./rounds.js";
import { StatusLine } from "./status.js";
import { TournamentStrip } from "./tournament/strip.js";

/** @import {Client} from "../net/client.js" */
/** @import {Match} from "../net/match.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @typedef {{chat: Chat, keyboard: Keyboard, language: string}} Typing */
/** @typedef {Record<"page" | "table" | "side" | "below", HTMLElement>} Frame */
/** What a lesson adds above the boards. @typedef {{element: HTMLElement, update: () => void}} Guide */

/** What a player is in the middle of typing, which outlives a screen. @type {Typing | undefined} */
let kept;

/** @param {Client} client @param {string} id */
function typingFor(client, id) {
  const continues = kept?.chat.continuesIn(id);
  if (continues && kept?.language === language()) return kept;
  if (continues) kept?.chat.giveWay();
  else kept?.chat.close();
  const chat = new Chat(client, id);
  kept = { chat, keyboard: new Keyboard(chat), language: language() };
  return kept;
}

/** @param {ScreenContext} context @param {string} id @param {(match: Match) => Guide | null} [guideFor] */
export async function matchScreen(context, id, guideFor) {
  const { client, main, signal } = context;
  // All this comes before the first wait, so that no key falls between two screens.
  const typing = typingFor(client, id);
  const table = make("div", "table");
  const side = make("aside", "stack", typing.chat.element);
  const below = make("div", "below-table");
  const page = make("div", "match", table, side, below);
  fill(main, page);
  typing.chat.resume(id, signal);
  typing.keyboard.resume(signal);
  try {
    context.match = await follow(client, id, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(main, make("div", "column", deadEnd(error.message)));
    return;
  }
  if (signal.aborted) return;
  present(context.match, { page, table, side, below }, typing, guideFor?.(context.match) ?? null, signal);
}

/** A guest, or anyone whom a link offers a seat. @param {Match} match */
function mayBeNew({ client, state: { seat, prompt, result, invited } }) {
  return !client.player || (seat === null && !prompt && !result && !invited);
}

/** @param {Match} match @param {Frame} frame @param {Typing} typing @param {Guide | null} guide @param {AbortSignal} signal */
function present(match, { page, table, side, below }, { chat, keyboard }, guide, signal) {
  let codeHidden = tabStorage.get("hidden", false);
  let rematch = match.state.rematch.next;
  const rounds = new Rounds(match, update);
  const claim = claimNotice(match, signal);
  const status = new StatusLine(match, { status: claim.element, score: rounds.element });
  const editor = new Editor(match, edited);
  const panel = new EditorPanel(match, editor);
  const { tournament } = match.state;
  const strip = tournament ? new TournamentStrip(match, tournament, update, signal) : null;
  const replay = new Replay(match, update);
  const chances = liveChances(match);
  const story = new Story(replay);
  const analysis = new AnalysisTable(replay);
  const boards = new Boards(match, signal, editor);
  const details = new Details(match, signal, () => setCodeHidden(!codeHidden));
  const invite = invitation(match);
  const unread = unreadNotice(chat);
  const foot = make("div", "foot", keyboard.element, unread.element);
  const about = make(
    "div",
    "",
    introduction(() => match.state),
  );
  fill(table, strip?.element, status.element, guide?.element, invite.element, about);
  table.append(chances.element, story.element, boards.element, panel.element, replay.element, foot);
  fill(below, analysis.element);
  side.prepend(details.element);

  /** @param {boolean} value */
  function setCodeHidden(value) {
    codeHidden = value;
    tabStorage.set("hidden", codeHidden);
    update();
  }

  /** A row is made against the round that it is for. */
  function edited() {
    rounds.earlier = null;
    update();
  }

  /** It leaves the boards alone: the focus moves in the middle of a click, and a peg that is redrawn then loses it. */
  function updateKeys() {
    if (signal.aborted) return;
    setAttributes(page, { "data-keys": keyboard.owner });
    keyboard.update();
    panel.advise(keyboard.owner === "chat");
    unread.update();
  }

  function update() {
    if (signal.aborted) return;
    const { state } = match;
    if (state.rematch.next && !rematch) {
      rematch = state.rematch.next;
      return goToMatch(rematch);
    }
    setTitle(match.due && _("● Your move"), matchTitle(withInvited(state)));
    setAttributes(boards.element, { hidden: state.players.includes(null) });
    setAttributes(about, { hidden: !mayBeNew(match) });
    guide?.update();
    rounds.update();
    status.update();
    claim.update();
    invite.update();
    editor.update();
    panel.update(codeHidden);
    strip?.update();
    replay.update(strip?.wayBack);
    chances.update(!state.result);
    story.update();
    const marked = rounds.earlier ? undefined : { seat: state.seat, rows: editor.coach.warning.rows };
    boards.update({ hidden: codeHidden, round: rounds.earlier ?? undefined, marked, ...replay.position });
    details.update(codeHidden);
    chat.update(match);
    analysis.update();
    updateKeys();
  }

  keyboard.game = {
    get role() {
      if (match.state.result) return "replay";
      return editor.active ? "row" : "nothing";
    },
    get move() {
      return editor.moveKey;
    },
    pegs: match.state.rules.pegs,
    doubt: () => editor.doubt(),
    spell: (pegs) => editor.spell(pegs),
    press(key) {
      if (match.state.result) return replay.press(key);
      if (key !== "h") return editor.press(key);
      setCodeHidden(!codeHidden);
      return true;
    },
    isEarly: (key) => editor.isEarly(key),
    checkpoint() {
      const wasHidden = codeHidden;
      const restoreRow = editor.checkpoint();
      return () => {
        restoreRow();
        setCodeHidden(wasHidden);
      };
    },
  };
  replay.onanalyse = () => analysis.show();
  keyboard.onchange = updateKeys;
  chat.onchange = updateKeys;
  match.onchange = update;
  update();
}
