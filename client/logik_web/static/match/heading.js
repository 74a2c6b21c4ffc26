/** What stands above a player's code or guesses: whose they are, who that is, and their clock. */

import { isAway } from "../game/view.js";
import { duration, nameInSeat, rating, SEAT_NAMES, signed, tag } from "../game/wording.js";
import { classes, make, refill } from "../ui/dom.js";

/** @import {State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

const HURRY_SECONDS = 15;
const CAPTIONS = {
  code: { own: "Your code", other: "{name}'s code" },
  guesses: { own: "Your guesses", other: "{name}'s guesses" },
};

/**
 * The name is an element of its own, so that it is the name and not the noun that a narrow board cuts short.
 * @param {State} state @param {number | null} seat @param {keyof typeof CAPTIONS} kind
 */
export function caption(state, seat, kind) {
  if (seat === null) return make("span", "caption", "The server's code");
  if (seat === state.seat) return make("span", "caption", CAPTIONS[kind].own);
  const [before, after] = CAPTIONS[kind].other.split("{name}");
  return make("span", "caption", before, make("bdi", "", nameInSeat(state, seat)), after);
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
    const role = [state.players.length > 1 && SEAT_NAMES[seat], away && "away"].filter(Boolean).join(" · ");
    const standing = [ratingShown(state, seat), tag(state.players[seat])].filter(Boolean).join(" ");
    refill(this.#title, caption(state, seat, this.#kind));
    refill(this.#who, make("span", classes("presence", away && "away", state.result && "over"), role), " ", standing);
    this.tick();
  }

  tick() {
    const { state, secondsLeft, client } = this.#match;
    const toMove = state.prompt?.seats.includes(this.#seat);
    // With no connection there is no telling: a clock stands still if the server is down, and runs on if not.
    const left = toMove && client.connected && secondsLeft !== null ? Math.ceil(secondsLeft) : null;
    const text = left === null ? stillFace(state, Boolean(toMove)) : clockFace(left);
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#clock.className = classes(
      "clock",
      left !== null && "running",
      left !== null && left <= HURRY_SECONDS && "hurry",
    );
  }
}

/** A player's `rating` is today's, which says nothing about a finished match. @param {State} state @param {number} seat */
function ratingShown({ players, result }, seat) {
  if (!result) return rating(players[seat]?.rating);
  const change = result.ratings.find((each) => each.seat === seat);
  return change ? `${change.before} ${signed(change.after - change.before)}` : "";
}

/** What stands in for a clock that is not running. @param {State} state @param {boolean} toMove */
function stillFace({ prompt, settings }, toMove) {
  if (prompt && settings.mode === "duel" && !toMove) return "✓ ready";
  return settings.mode === "alternating" && toMove ? "to move" : "";
}

/** @param {number} seconds */
const clockFace = (seconds) =>
  seconds >= 3600 ? duration(seconds) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
