/**
 * The organiser's controls. Each names what it acts on, so that a click which comes twice or late repeats a request
 * that the server has already met, and starts no other round.
 */

import { Attendance, Award, Format, isServersBot, Status } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { tournamentName } from "../game/tournament-wording.js";
import { _ } from "../game/translation.js";
import { matchTitle, namesBySeat, taggedName } from "../game/wording.js";
import { browserStorage } from "../net/storage.js";
import { closed, confirmed, dialog } from "../ui/dialogs.js";
import { nameplate } from "../ui/entries.js";
import { button, card, optionsOf } from "../ui/old-controls.js";
import { make, refill } from "../ui/old-dom.js";

/** @import {Pairing, Placing, Player} from "../game/messages.js" */
/** @import {Tournament} from "../net/tournament.js" */

export class Organiser {
  element = make("div", "stack");
  #tournament;
  #signal;

  /** @param {Tournament} tournament @param {AbortSignal} signal */
  constructor(tournament, signal) {
    this.#tournament = tournament;
    this.#signal = signal;
  }

  update() {
    const { status, round } = this.#tournament.state;
    const endings = make(
      "div",
      "buttons",
      round > 0 && button(_("End it now"), () => this.#end()),
      button(_("Call it off"), () => this.#cancel()),
    );
    const controls = card(_("Organiser"), this.#start(), this.#bots(), this.#removedUnseen(), endings);
    refill(this.element, status !== Status.OVER && controls);
  }

  /** The control beside a player. @param {Placing} placing */
  removal({ player, attendance }) {
    if (attendance === Attendance.REMOVED) return this.#undoButton(player);
    const label = _("Remove {name}", { name: taggedName(player) });
    return button("×", () => this.#remove(player), { class: "plain small", "aria-label": label, title: label });
  }

  /** The control beside a match. @param {Pairing} pairing */
  correction(pairing) {
    if (this.#tournament.state.about.cancelled) return null;
    const label = _("Set the result of {match}", { match: matchTitle({ players: pairing.players, seat: null }) });
    return button("✎", () => this.#correct(pairing), { class: "plain small", "aria-label": label, title: label });
  }

  /** It keeps its place while it has nothing to do, so that no other control moves under the pointer. */
  #start() {
    const { status, round, about, next_round_in: pause, waiting, sure_rounds: sure } = this.#tournament.state;
    const open = status === Status.OPEN;
    const next = round + 1;
    const ready = open ? about.entrants >= 2 : pause !== null && !waiting;
    const label = open ? _("Start the tournament") : _("Start round {round} now", { round: next });
    const start = () => this.#tournament.ask("start_tournament", { round: next });
    return [
      round !== about.rounds && button(label, start, { class: "primary", disabled: !ready }),
      open && !ready && make("p", "quiet", _("A round needs at least two players.")),
      sure !== null &&
        about.rounds !== null &&
        make(
          "p",
          "problem",
          _("With so few players, it may run out of pairings after round {sure} of {rounds}.", {
            sure,
            rounds: about.rounds,
          }),
        ),
    ];
  }

  #bots() {
    const { status, round, about, standings } = this.#tournament.state;
    if (round === about.rounds || (status === Status.LIVE && about.format === Format.ROUND_ROBIN)) return null;
    const present = standings.filter(({ attendance }) => attendance === Attendance.PLAYING);
    const buttons = optionsOf(tables.titles.levels).map(([level, title]) =>
      button(title, () => this.#tournament.ask("join_tournament", { bot: level }), {
        disabled: present.some(({ player }) => player.tag === level.toUpperCase()),
      }),
    );
    const label = _("Enter a bot");
    const attributes = { class: "bots", role: "group", "aria-label": label };
    return make("div", attributes, make("p", "quiet", label), make("div", "buttons", buttons));
  }

  /** The standings leave out whoever was removed before their first pairing, so this browser remembers them. */
  #removedUnseen() {
    const { standings } = this.#tournament.state;
    const unseen = this.#removed.filter(({ id }) => !standings.some(({ player }) => player.id === id));
    return unseen.map((player) => {
      const who = make("span", "", nameplate(player, ""), " ", make("small", "", _("removed")));
      return make("div", { class: "inline removed", "data-key": player.id }, who, this.#undoButton(player));
    });
  }

  /** @returns {Player[]} */
  get #removed() {
    return browserStorage.get(`removed from ${this.#tournament.id}`, []);
  }

  /** @param {Player} player @param {boolean} removed */
  #note(player, removed) {
    const others = this.#removed.filter(({ id }) => id !== player.id);
    browserStorage.set(`removed from ${this.#tournament.id}`, removed ? [...others, player] : others);
    this.update();
  }

  /** @param {Player} player */
  #undoButton(player) {
    const label = _("Undo the removal of {name}", { name: taggedName(player) });
    return button(_("Undo"), () => this.#readmit(player), { class: "small", "aria-label": label, title: label });
  }

  /** @param {Player} player */
  async #remove(player) {
    const question = _("Remove {name}?", { name: taggedName(player) });
    const cost =
      this.#tournament.state.round > 0
        ? _("Their results stay, they are ranked last, and a match that they are playing goes to their opponent.")
        : _("They cannot join again unless you undo this.");
    if (!(await confirmed(question, cost, _("Remove"), this.#signal))) return;
    await this.#tournament.ask("remove_player", { player: player.tag });
    this.#note(player, !isServersBot(player));
  }

  /** A person then comes back by their own choice. @param {Player} player */
  async #readmit(player) {
    const isOver = this.#tournament.state.status === Status.OVER;
    if (isServersBot(player) && !isOver)
      await this.#tournament.ask("join_tournament", { bot: player.tag.toLowerCase() });
    else await this.#tournament.ask("remove_player", { player: player.tag, removed: false });
    this.#note(player, false);
  }

  /** @param {Pairing} pairing */
  async #correct({ match, players, award }) {
    const [white, black] = namesBySeat({ players, seat: null });
    const choices = [
      [Award.WHITE, _("{name} wins", { name: white })],
      [Award.DRAW, _("Draw")],
      [Award.BLACK, _("{name} wins", { name: black })],
      [Award.NOBODY, _("Nobody scores")],
    ];
    const cost = award
      ? _("The result is shown as corrected, and ratings stay as they are.")
      : _("This match has no result yet. Once you set one, the match no longer counts.");
    const box = dialog(
      _("Set the result of {match}", { match: matchTitle({ players, seat: null }) }),
      // With the focus on a result, a second Enter would choose it.
      make("p", { tabindex: -1, autofocus: true }, cost),
      choices.map(([each, label]) =>
        button(label, () => box.close(each), { class: "candidate", disabled: each === award }),
      ),
    );
    this.#signal.addEventListener("abort", () => box.close());
    const chosen = await closed(box);
    if (chosen) await this.#tournament.ask("correct_result", { match, award: chosen });
  }

  async #end() {
    const cost = _("The standings are final. Of an unfinished round, only the finished matches count.");
    const question = _("End {name} now?", { name: tournamentName(this.#tournament.state) });
    if (await confirmed(question, cost, _("End it now"), this.#signal)) {
      await this.#tournament.ask("end_tournament");
    }
  }

  async #cancel() {
    const cost = _("It is cancelled with no winner, and leaves the lists. This cannot be undone.");
    if (await confirmed(_("Call off the tournament?"), cost, _("Call it off"), this.#signal)) {
      await this.#tournament.ask("end_tournament", { cancel: true });
    }
  }
}
