/** What stands above a player's code or guesses: whose they are, who that is, and their clock. */

import { Mode } from "../game/concepts.js";
import { _, N_, translate, translateAround } from "../game/translation.js";
import { isAway } from "../game/view.js";
import { clockFace, nameInSeat, rating, seatName, signed, tag } from "../game/wording.js";
import { classes, make, refill } from "../ui/old-dom.js";

/** @import {State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

const HURRY_SECONDS = 15;
const CAPTIONS = {
  code: { own: N_("Your code"), other: N_("{name}'s code") },
  guesses: { own: N_("Your guesses"), other: N_("{name}'s guesses") },
};

/**
 * The name is an element of its own, so that it is the name and not the noun that a narrow board cuts short.
 * @param {State} state @param {number | null} seat @param {keyof typeof CAPTIONS} kind
 */
export function caption(state, seat, kind) {
  if (seat === null) return make("span", "caption", _("The server's code"));
  if (seat === state.seat) return make("span", "caption", translate(CAPTIONS[kind].own));
  const name = make("bdi", "", nameInSeat(state, seat));
  return make("span", "caption", translateAround(CAPTIONS[kind].other, { name }));
}

export class Heading {
  #match;
  #seat;
  #kind;
  #title = make("strong");
  #who = make("small", "who");
  #clock = make("span", { class: "clock", role: "timer" });
  element = make("div", "head", this.#title, this.#who, this.#clock);

  /** @param {Match} match @param {number} seat @param {keyof typeof CAPTIONS} kind */
  constructor(match, seat, kind) {
    this.#match = match;
    this.#seat = seat;
    this.#kind = kind;
  }

  update() {
    const { state } = this.#match;
    const seat = this.#seat;
    const away = isAway(state, seat);
    const side = state.players.length > 1 && make("span", "seat", seatName(seat), away && " · ");
    const presence = make("span", classes("presence", away && "away", state.result && "over"), side, away && _("away"));
    const rated = make("span", "rated", ratingShown(state, seat));
    refill(this.#title, caption(state, seat, this.#kind));
    refill(this.#who, presence, " ", rated, " ", make("span", "tag", tag(state.players[seat])));
    this.tick();
  }

  tick() {
    const { state, client } = this.#match;
    const toMove = Boolean(state.prompt?.seats.includes(this.#seat));
    // With no connection there is no telling: a clock stands still if the server is down, and runs on if not.
    const seconds = toMove && !client.connected ? null : this.#match.secondsLeft(this.#seat);
    const left = seconds === null ? null : Math.ceil(seconds);
    const text = left === null ? stillFace(state, toMove) : clockFace(left);
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#clock.className = classes(
      "clock",
      left !== null && (toMove ? "running" : "stopped"),
      left !== null && left <= HURRY_SECONDS && "hurry",
    );
  }
}

/**
 * A player's `rating` is today's, which says nothing about a finished match.
 * @param {State} state @param {number} seat
 */
function ratingShown({ players, result }, seat) {
  if (!result) return rating(players[seat]?.rating);
  const change = result.ratings.find((each) => each.seat === seat);
  return change ? `${change.before} ${signed(change.after - change.before)}` : "";
}

/** What stands in for a clock that is not running. @param {State} state @param {boolean} toMove */
function stillFace({ prompt, settings }, toMove) {
  if (prompt && settings.mode === Mode.DUEL && !toMove) return _("✓ ready");
  return settings.mode === Mode.ALTERNATING && toMove ? _("to move") : "";
}
