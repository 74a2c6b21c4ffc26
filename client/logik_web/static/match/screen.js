/** A match's page. The same link invites, plays, spectates and replays. */

import { _ } from "../game/translation.js";
import { isolated, matchTitle } from "../game/wording.js";
import { follow } from "../net/match.js";
import { Refusal } from "../net/socket.js";
import { tabStorage } from "../net/storage.js";
import { card, link } from "../ui/controls.js";
import { fill, make, setAttributes } from "../ui/dom.js";
import { goToMatch, setTitle } from "../ui/navigation.js";
import { analysis } from "./analysis.js";
import { Boards } from "./boards.js";
import { Chat } from "./chat/chat.js";
import { unreadNotice } from "./chat/transcript.js";
import { Details } from "./details.js";
import { Editor } from "./editor/editor.js";
import { EditorPanel } from "./editor/panel.js";
import { invitation } from "./invitation.js";
import { Keyboard } from "./keyboard.js";
import { Replay } from "./replay.js";
import { Rounds } from "./rounds.js";
import { StatusLine } from "./status.js";

/** @import {Client} from "../net/client.js" */
/** @import {Match} from "../net/match.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @typedef {{chat: Chat, keyboard: Keyboard}} Typing */
/** @typedef {Record<"page" | "table" | "side" | "study", HTMLElement>} Frame */

/** What a player is in the middle of typing, which outlives a screen. @type {Typing | undefined} */
let kept;

/** @param {Client} client @param {string} id */
function typingFor(client, id) {
  if (kept?.chat.continuesIn(id)) return kept;
  kept?.chat.close();
  const chat = new Chat(client, id);
  kept = { chat, keyboard: new Keyboard(chat) };
  return kept;
}

/** @param {ScreenContext} context @param {string} id */
export async function matchScreen(context, id) {
  const { client, main, signal } = context;
  // All this comes before the first wait, so that no key falls between two screens.
  const typing = typingFor(client, id);
  const table = make("div", "table");
  const side = make("aside", "stack", typing.chat.element);
  const study = make("div", "study");
  const page = make("div", "match", table, side, study);
  fill(main, page);
  typing.chat.resume(id, signal);
  typing.keyboard.resume(signal);
  try {
    context.match = await follow(client, id, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const problem = make("p", "", isolated(error.message));
    fill(
      main,
      make("div", "column", card(_("This match cannot be shown"), problem, link("./", "", _("Go to the lobby")))),
    );
    return;
  }
  if (!signal.aborted) present(context.match, { page, table, side, study }, typing, signal);
}

/** @param {Match} match @param {Frame} frame @param {Typing} typing @param {AbortSignal} signal */
function present(match, { page, table, side, study }, { chat, keyboard }, signal) {
  let hidden = tabStorage.get("hidden", false);
  let rematch = match.state.rematch.next;
  const rounds = new Rounds(match, update);
  const status = new StatusLine(match, rounds.element);
  const editor = new Editor(match, edited);
  const panel = new EditorPanel(match, editor);
  const replay = new Replay(match, update);
  const boards = new Boards(match, signal, editor);
  const details = new Details(match, signal, () => setHidden(!hidden));
  const invite = invitation(match);
  const unread = unreadNotice(chat);
  const foot = make("div", "foot", keyboard.element, unread.element);
  fill(table, status.element, invite.element, boards.element, panel.element, replay.element, foot);
  side.prepend(details.element);

  /** @param {boolean} value */
  function setHidden(value) {
    hidden = value;
    tabStorage.set("hidden", hidden);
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
    setTitle(match.due && _("● Your move"), matchTitle(state));
    setAttributes(boards.element, { hidden: state.players.includes(null) });
    rounds.update();
    status.update();
    invite.update();
    editor.update();
    panel.update(hidden);
    replay.update();
    boards.update({ hidden, round: rounds.earlier ?? undefined, ...replay.position });
    details.update(hidden);
    chat.update(match);
    analysis(study, replay);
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
    press(key) {
      if (match.state.result) return replay.press(key);
      if (key !== "h") return editor.press(key);
      setHidden(!hidden);
      return true;
    },
    isEarly: (key) => editor.isEarly(key),
    checkpoint() {
      const wasHidden = hidden;
      const restoreRow = editor.checkpoint();
      return () => {
        restoreRow();
        setHidden(wasHidden);
      };
    },
  };
  keyboard.onchange = updateKeys;
  chat.onchange = updateKeys;
  match.onchange = update;
  update();
}
