/** What is chosen in the forms that start a match and a tournament. The tab remembers it. */

import { Format, Mode } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_ } from "../game/translation.js";
import { requestKey } from "../net/client.js";
import { tabStorage } from "../net/storage.js";
import { badSettings, isCount, NO_CLOCK, readTerms, usualClock, usualGame } from "./terms.js";

/** @import {Choices} from "./terms.js" */

/** As a bot's level, whichever the ladder says is even. */
export const EVEN = "even";

/** As a format, a round robin of two cycles. */
export const DOUBLE = "double";

export class Setup {
  /** The same choices keep their key, so that trying again after an outage finds what the first try made. */
  key = requestKey();
  #savedAs;

  /** @param {string} savedAs @param {Choices} usual */
  constructor(savedAs, usual) {
    this.#savedAs = savedAs;
    /** @type {Choices} */
    this.choices = { ...usualGame(), ...usualClock(), ...usual, ...tabStorage.get(savedAs, {}) };
  }

  /** @param {string} name @param {string} value */
  choose(name, value) {
    this.choices[name] = value;
    if (name === "variant") this.choices.rows = String(tables.variants[value].rules.rows);
    this.key = requestKey();
    tabStorage.set(this.#savedAs, this.choices);
  }
}

/**
 * Each kind of opponent has a clock of its own, so that a look at one kind leaves the others' as they were.
 * @type {Record<string, string>}
 */
const KINDS = { anyone: "queue", challenge: "person", friend: "person", bot: "server", solo: "server" };

/** @param {Choices} choices @param {Choices} part has the names that are wanted */
const picked = (choices, part) => Object.fromEntries(Object.keys(part).map((name) => [name, choices[name]]));

export class MatchSetup extends Setup {
  /** By kind of opponent. @type {Record<string, Choices>} */
  #clocks = tabStorage.get("clocks", {});
  /** A queued match is rated, so it takes nothing that was chosen for another opponent. @type {Choices} */
  #queueGame = tabStorage.get("queue-terms", usualGame());
  /** What that replaced in the form, which comes back unless the player changes the game. @type {Choices} */
  #setAside = {};

  constructor() {
    const usual = { player: "", rated: "no", audience: "open", level: EVEN, listed: "private", coach: "off" };
    super("setup", usual);
    if (!Object.hasOwn(KINDS, this.choices.opponent)) this.choices.opponent = "anyone";
    this.choices.level = tables.levelByWord[this.choices.level] ?? EVEN;
  }

  get isAgainstServer() {
    return KINDS[this.choices.opponent] === "server";
  }

  /** @param {string} name @param {string} value */
  choose(name, value) {
    if (name === "opponent") this.#turnTo(value);
    if (name in usualGame()) this.#setAside = {};
    super.choose(name, value);
    const { choices } = this;
    this.#clocks[KINDS[choices.opponent]] = picked(choices, usualClock());
    if (choices.opponent === "anyone") this.#queueGame = picked(choices, usualGame());
    tabStorage.set("clocks", this.#clocks);
    tabStorage.set("queue-terms", this.#queueGame);
  }

  /** The fields of a `create`, but for whom a challenge is to. Throws a refusal. */
  request() {
    const { opponent, mode, player, rated, audience, level, listed, coach } = this.choices;
    const settings = readTerms({ ...this.choices, mode: opponent === "solo" ? Mode.SOLO : mode });
    if (opponent === "challenge") {
      if (!player.trim()) throw badSettings(N_("Give a player's name or tag, such as Ada or Ada#k3v7."));
      return { settings, rated: rated === "yes", private: audience === "private" };
    }
    return {
      settings,
      bot: opponent === "bot" ? level : null,
      private: opponent === "friend" && listed === "private",
      coach: this.isAgainstServer && coach === "on",
    };
  }

  /** @param {string} opponent */
  #turnTo(opponent) {
    const queuing = opponent === "anyone";
    const game = queuing ? this.#queueGame : this.#setAside;
    const untimed = KINDS[opponent] === "server" && { unit: NO_CLOCK };
    this.#setAside = queuing ? picked(this.choices, usualGame()) : {};
    Object.assign(this.choices, game, usualClock(), untimed, this.#clocks[KINDS[opponent]]);
  }
}

export class TournamentSetup extends Setup {
  constructor() {
    const pause = String(tables.pause);
    super("tournament setup", { name: "", format: Format.SWISS, length: "", pause, rated: "no", listed: "open" });
  }

  /** The fields of a `create_tournament`. With no length, the server chooses one. Throws a refusal. */
  request() {
    const { name, format, length, pause, rated, listed } = this.choices;
    const rounds = format === Format.SWISS && length ? Number(length) : null;
    const most = tables.most.swissRounds;
    if (rounds !== null && !isCount(rounds, most)) throw badSettings(N_("A Swiss has 1 to {most} rounds."), { most });
    return {
      name: name.trim() || _("Club night"),
      format: format === DOUBLE ? Format.ROUND_ROBIN : format,
      cycles: format === DOUBLE ? 2 : 1,
      rounds,
      settings: readTerms(this.choices),
      pause: Number(pause),
      private: listed === "private",
      rated: rated === "yes",
    };
  }
}
