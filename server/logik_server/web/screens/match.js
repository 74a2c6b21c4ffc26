/** A match's page. The same link invites, plays, spectates and replays. */

import { isolated, title } from "../game/wording.js";
import { follow } from "../net/match.js";
import { tab } from "../net/saved.js";
import { Refusal } from "../net/wire.js";
import { card, link } from "../parts/controls.js";
import { fill, h, set } from "../parts/dom.js";
import { onKey } from "../parts/keys.js";
import { goToMatch } from "../parts/navigation.js";
import { analysis } from "../play/analysis.js";
import { Boards } from "../play/boards.js";
import { Chat } from "../play/chat.js";
import { Details } from "../play/details.js";
import { Editor } from "../play/editor.js";
import { invitation } from "../play/invitation.js";
import { Replay } from "../play/replay.js";
import { Status } from "../play/status.js";

/** @import {Match} from "../net/match.js" */
/** @import {Stage} from "./stage.js" */

/** @param {Stage} stage @param {string} id */
export async function matchScreen(stage, id) {
  try {
    stage.match = await follow(stage.client, id, stage.signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const problem = h("p", "", isolated(error.message));
    fill(
      stage.main,
      h("div", "column", card("This match cannot be shown", problem, link("./", "", "Go to the lobby"))),
    );
    return;
  }
  present(stage, stage.match);
}

/** @param {Stage} stage @param {Match} match */
function present({ main, signal }, match) {
  let hidden = tab.get("hidden", false);
  let rematch = match.state.rematch.next;
  const status = new Status(match);
  const editor = new Editor(match, update);
  const replay = new Replay(match, update);
  const boards = new Boards(match, signal, editor);
  const details = new Details(match, toggleHidden);
  const chat = new Chat(match, signal);
  const invite = invitation(match);
  const study = h("div", "study");
  const table = h("div", "table", status.element, invite.element, boards.element, editor.element, replay.element);
  fill(main, h("div", "match", table, h("aside", "stack", details.element, chat.element), study));

  function toggleHidden() {
    hidden = !hidden;
    tab.set("hidden", hidden);
    update();
  }

  function update() {
    if (signal.aborted) return;
    const { state } = match;
    if (state.rematch.next && !rematch) {
      rematch = state.rematch.next;
      return goToMatch(rematch);
    }
    document.title = `${match.due ? "● Your move · " : ""}${title(state)} · Logik`;
    set(boards.element, { hidden: state.players.includes(null) });
    status.update();
    invite.update();
    editor.update(hidden);
    replay.update();
    boards.update({ hidden, ...replay.position });
    details.update(hidden);
    chat.update();
    analysis(study, replay);
  }

  onKey((key) => {
    if (key === "h") toggleHidden();
    else if (key === "t") chat.focus();
    else return match.state.result ? replay.press(key) : editor.press(key);
    return true;
  }, signal);
  match.onchange = update;
  update();
}
