/** The coach of a coached match, which reviews a guess before it is played, and suggests one. */

import { same } from "../../game/pegs.js";
import { _, listed, ngettext } from "../../game/translation.js";
import { sleep } from "../../net/timing.js";

/** @import {Waiting} from "../../game/entry/state.js" */
/** @import {Match} from "../../net/match.js" */

/** A large board takes longer to suggest for, so only the clock cuts that short. */
const REVIEW_SECONDS = 5;

export class Coach {
  /** The earlier rows that its latest objection names. @type {number[]} */
  rows = [];
  #match;
  /** It may be a probe, of which the coach would be silly to warn. @type {unknown} */
  #suggested = null;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  /** @param {number} round @param {Waiting} row */
  reviews(round, { turn, pegs }) {
    return this.#match.state.coached && turn > 1 && !same(this.#suggested, [round, turn, pegs]);
  }

  /** What speaks against a guess, or "". @param {number} round @param {Waiting} row */
  async review(round, { turn, pegs }) {
    const reply = await this.#ask("review", { round, turn, guess: pegs }, REVIEW_SECONDS);
    this.rows = reply?.repeats ? [reply.repeats] : (reply?.contradicts ?? []);
    if (!reply) return _("The coach could not check this guess.");
    if (reply.repeats) return _("This guess repeats row {row}.", { row: reply.repeats });
    if (this.rows.length === 0) return "";
    const rows = listed(this.rows.map(String));
    return ngettext(
      "This guess contradicts the hint of row {rows}.",
      "This guess contradicts the hints of rows {rows}.",
      this.rows.length,
      { rows },
    );
  }

  /** @param {number} round @param {number} turn @param {(words: string) => void} tell */
  async suggest(round, turn, tell) {
    tell(_("The coach is thinking…"));
    const reply = await this.#ask("suggest", { round, turn });
    tell(reply ? "" : _("The coach cannot suggest a guess just now."));
    this.#suggested = [round, turn, reply?.guess];
    return reply?.guess;
  }

  /**
   * Gives null if it is refused, or would leave the player less than half of their time.
   * @template {"review" | "suggest"} Type @param {Type} type @param {object} fields
   */
  #ask(type, fields, patience = Infinity) {
    const { client, id, state } = this.#match;
    const seconds = Math.min(patience, (this.#match.secondsLeft(state.seat ?? 0) ?? Infinity) / 2);
    const asked = client.request(type, { match: id, ...fields }).catch(() => null);
    return seconds === Infinity ? asked : Promise.race([asked, sleep(1000 * seconds).then(() => null)]);
  }
}
