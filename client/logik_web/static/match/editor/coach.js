/**
 * The coach of a coached match: it reviews a guess before it is played, and suggests one.
 *
 * It has one request out at a time, about the row as it then was. Any change to the row or the move makes it `forget`
 * that request, so a late answer never plays, warns of or replaces another row. A warning, once it has shown for long
 * enough to be seen, is the player's leave to play that row.
 */

import { same } from "../../game/pegs.js";
import { _, listed, ngettext } from "../../game/translation.js";
import { Refusal } from "../../net/socket.js";
import { sleep } from "../../net/timing.js";

/** @import {Peg, Prompt, Reviewed} from "../../game/messages.js" */
/** @import {Match} from "../../net/match.js" */

/** An Enter this soon after a warning was meant for the wait before it. */
const NOTICING_MS = 600;
/** A clock may be running, so a review is waited for no longer. */
const PATIENCE_MS = 4000;

export class Coach {
  /** What speaks against the row, and the earlier rows that it names. */
  warning = { text: "", rows: /** @type {number[]} */ ([]), since: 0 };
  /** What else the coach has to say. */
  note = "";
  reviewing = false;
  #match;
  #changed;
  #asking = new AbortController();
  /** It may be a probe, of which the coach would be silly to warn. @type {unknown} */
  #suggested = null;

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.#match = match;
    this.#changed = changed;
  }

  get present() {
    const { coached, seat } = this.#match.state;
    return coached && seat !== null;
  }

  forget() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.warning = { text: "", rows: [], since: 0 };
    this.note = "";
    this.reviewing = false;
  }

  rowChanged() {
    const interrupted = this.reviewing;
    this.forget();
    if (interrupted) this.note = _("You went back to the row, so it was not played.");
  }

  /** Calls `play` if and when the row is to be played. @param {Prompt} due @param {Peg[]} guess @param {() => void} play */
  vet(due, guess, play) {
    const { round, turn } = due;
    if (!this.present || !turn || same(this.#suggested, [round, turn, guess])) play();
    else if (this.warning.text) {
      if (performance.now() - this.warning.since > NOTICING_MS) play();
    } else if (!this.reviewing) this.#review(due, guess, play);
  }

  /** @param {Prompt} due @param {(guess: Peg[]) => void} take */
  async suggest({ round, turn }, take) {
    const { client, id } = this.#match;
    const signal = this.#begin(_("The coach is thinking…"));
    this.#changed();
    const reply = await client.attempt("suggest", { match: id, round, turn }, signal).catch(unanswered);
    if (signal.aborted) return;
    if (reply) {
      this.#suggested = [round, turn, reply.guess];
      take(reply.guess);
    }
    this.note = reply ? _("The coach suggests this row.") : _("The coach cannot suggest a guess just now.");
    this.#changed();
  }

  /** @param {Prompt} due @param {Peg[]} guess @param {() => void} play */
  async #review({ round, turn }, guess, play) {
    const { client, id } = this.#match;
    const signal = this.#begin(_("The coach is checking your guess…"));
    this.reviewing = true;
    this.#changed();
    const asked = client.attempt("review", { match: id, round, turn, guess }, signal).catch(unanswered);
    const late = sleep(PATIENCE_MS).then(() => null);
    const reply = await Promise.race([asked, late]);
    if (signal.aborted) return;
    this.forget();
    const objection = objectionIn(reply);
    if (!objection) return play();
    this.warning = { ...objection, since: performance.now() };
    this.#changed();
  }

  /** @param {string} note */
  #begin(note) {
    this.forget();
    this.note = note;
    return this.#asking.signal;
  }
}

/** @param {unknown} error */
function unanswered(error) {
  if (error instanceof Refusal) return null;
  throw error;
}

/** @param {Reviewed | null} reply */
function objectionIn(reply) {
  if (!reply) return { text: _("The coach could not check this guess."), rows: [] };
  const { repeats, contradicts } = reply;
  if (repeats !== null) return { text: _("This guess repeats row {row}.", { row: repeats }), rows: [repeats] };
  if (contradicts.length === 0) return null;
  const rows = listed(contradicts.map(String));
  const text = ngettext(
    "This guess contradicts the hint of row {rows}.",
    "This guess contradicts the hints of rows {rows}.",
    contradicts.length,
    { rows },
  );
  return { text, rows: contradicts };
}
