/** The organiser's controls, and the questions that they ask first. */

import { Attendance, Award, Status } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { tournamentName } from "../game/tournament-wording.js";
import { _, N_ } from "../game/translation.js";
import { botName, matchTitle, namesBySeat, taggedName } from "../game/wording.js";
import { aroundName, card, commitButton } from "../ui/controls.js";
import { closed, confirmed, dialog } from "../ui/dialogs.js";
import { labelled, make } from "../ui/dom.js";
import { entryButton, nameplate } from "../ui/entries.js";

/** @import {Organiser} from "./organiser.js" */

/** @param {Organiser} organiser */
export function organiserCard(organiser) {
  const { status, round } = organiser.tournament.state;
  if (status === Status.OVER) return null;
  const removed = organiser.removedUnseen.map((player) => {
    const who = make("span", "", nameplate(player, ""), " ", make("small", "", _("removed")));
    return make("div", { class: "inline removed", key: player.id }, who, undoButton(organiser, player));
  });
  const endings = make(
    "div",
    "buttons",
    round > 0 && commitButton(_("End it now"), () => end(organiser)),
    commitButton(_("Call it off"), () => callOff(organiser)),
  );
  return card(_("Organiser"), start(organiser), organiser.takesBots && bots(organiser), removed, endings);
}

/** It keeps its place while it has nothing to do, so that no other control moves there. @param {Organiser} organiser */
function start({ tournament, mayStart }) {
  const { status, round, about, sure_rounds: sure } = tournament.state;
  const { rounds } = about;
  const open = status === Status.OPEN;
  const label = open ? _("Start the tournament") : _("Start round {round} now", { round: round + 1 });
  const ask = () => tournament.ask("start_tournament", { round: round + 1 });
  const doubt =
    sure !== null &&
    rounds !== null &&
    _("With so few players, it may run out of pairings after round {sure} of {rounds}.", { sure, rounds });
  return [
    round !== rounds && commitButton(label, ask, { class: "primary", disabled: !mayStart }),
    open && !mayStart && make("p", "quiet", _("A round needs at least two players.")),
    doubt && make("p", "problem", doubt),
  ];
}

/** @param {Organiser} organiser */
function bots(organiser) {
  const buttons = Object.values(tables.levelByTag).map((bot) =>
    commitButton(botName(bot), () => organiser.tournament.ask("join_tournament", { bot }), {
      disabled: organiser.hasBot(bot),
    }),
  );
  const label = _("Enter a bot");
  const attributes = { class: "bots", role: "group", "aria-label": label };
  return make("div", attributes, make("p", "quiet", label), make("div", "buttons", buttons));
}

/** The control beside a player. @param {Organiser} organiser @param {Placing} placing */
export function removalButton(organiser, { player, attendance }) {
  if (attendance === Attendance.REMOVED) return undoButton(organiser, player);
  const name = taggedName(player);
  async function remove() {
    const cost =
      organiser.tournament.state.round > 0
        ? _("Their results stay, they are ranked last, and a match that they are playing goes to their opponent.")
        : _("They cannot join again unless you undo this.");
    if (await confirmed(_("Remove {name}?", { name }), cost, _("Remove"), organiser.signal))
      await organiser.remove(player);
  }
  return commitButton("×", remove, { class: "plain small", ...labelled(_("Remove {name}", { name })) });
}

/** @param {Organiser} organiser @param {Player} player */
function undoButton(organiser, player) {
  const label = _("Undo the removal of {name}", { name: taggedName(player) });
  return entryButton(_("Undo"), () => organiser.readmit(player), { class: "small", ...labelled(label) });
}

/** The control beside a match. @param {Organiser} organiser @param {Pairing} pairing */
export function correctionButton({ tournament, signal }, { match, players, award }) {
  const label = _("Set the result of {match}", { match: matchTitle({ players, seat: null }) });
  async function correct() {
    const [white, black] = namesBySeat({ players, seat: null });
    const results = {
      [Award.WHITE]: aroundName(N_("{name} wins"), white),
      [Award.BLACK]: aroundName(N_("{name} wins"), black),
      [Award.DRAW]: _("Draw"),
      [Award.NOBODY]: _("Nobody scores"),
    };
    const cost = award
      ? _("The result is shown as corrected, and ratings stay as they are.")
      : _("This match has no result yet. Once you set one, the match no longer counts in the tournament.");
    const choices = Object.entries(results).map(([each, words]) =>
      commitButton(words, () => box.close(each), { disabled: each === award }),
    );
    const box = dialog(label, make("p", "", cost), make("div", "choices awards", choices));
    const chosen = await closed(box, signal);
    if (chosen) await tournament.ask("correct_result", { match, award: chosen });
  }
  return !tournament.state.about.cancelled && commitButton("✎", correct, { class: "plain small", ...labelled(label) });
}

/** @param {Organiser} organiser */
async function end({ tournament, signal }) {
  const cost = _("The standings are final. Of an unfinished round, only the finished matches count.");
  const question = _("End {name} now?", { name: tournamentName(tournament.state) });
  if (await confirmed(question, cost, _("End it now"), signal)) await tournament.ask("end_tournament");
}

/** @param {Organiser} organiser */
async function callOff({ tournament, signal }) {
  const cost = _("It is cancelled with no winner, and leaves the lists. This cannot be undone.");
  const question = _("Call off the tournament?");
  if (await confirmed(question, cost, _("Call it off"), signal))
    await tournament.ask("end_tournament", { cancel: true });
}
