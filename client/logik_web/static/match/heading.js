/** What stands above a player's code or guesses: whose they are, who that is, and their clock. */

import { Mode } from "../game/concepts.js";
import { _, N_, translate, translateAround } from "../game/translation.js";
import { isAway } from "../game/view.js";
import { clockFace, nameInSeat, rating, seatName, signed, tag } from "../game/wording.js";
import { classes, make, memoised } from "../ui/dom.js";

/** @import {Match} from "../net/match.js" */
/** @import {Child, Stateful} from "../ui/dom.js" */

const HURRY_SECONDS = 15;
const CAPTIONS = {
  code: { own: N_("Your code"), other: N_("{name}'s code") },
  guesses: { own: N_("Your guesses"), other: N_("{name}'s guesses") },
};

/** @typedef {keyof typeof CAPTIONS} Kind */

/** @param {State} state @param {number | null} seat @param {Kind} kind */
function captionFor(state, seat, kind) {
  if (seat === null) return N_("The server's code");
  return seat === state.seat ? CAPTIONS[kind].own : CAPTIONS[kind].other;
}

/** @param {State} state @param {number} seat @param {Kind} kind */
export const captionInWords = (state, seat, kind) =>
  translate(captionFor(state, seat, kind), { name: nameInSeat(state, seat) });

/**
 * The name is an element of its own, so that it is the name and not the noun that a narrow board cuts short.
 * @type {(state: State, seat: number | null, kind: Kind) => Stateful}
 */
export const caption = memoised((state, seat, kind) => {
  const name = make("bdi", { translate: "no" }, nameInSeat(state, seat ?? 0));
  return make("span", "caption", translateAround(captionFor(state, seat, kind), { name }));
});

/** @param {Match} match @param {number} seat @param {Kind} kind @param {Child} [beside] the clock */
export const heading = (match, seat, kind, beside) =>
  make("div", "head", caption(match.state, seat, kind), who(match.state, seat), beside, clock(match, seat));

/** @type {(state: State, seat: number) => Stateful} */
const who = memoised((state, seat) => {
  const away = isAway(state, seat);
  const side = state.players.length > 1 && make("span", "seat", seatName(seat), away && " · ");
  return make(
    "small",
    "who",
    make("span", classes("presence", away && "away", state.result && "over"), side, away && _("away")),
    make("span", "rated", ratingShown(state, seat)),
    make("span", { class: "tag", translate: "no" }, tag(state.players[seat])),
  );
});

/** @param {Match} match @param {number} seat */
function clock(match, seat) {
  const { state, client } = match;
  const toMove = Boolean(state.prompt?.seats.includes(seat));
  // With no connection there is no telling: a clock stands still if the server is down, and runs on if not.
  const seconds = toMove && !client.connected ? null : match.secondsLeft(seat);
  if (seconds === null) return make("span", { class: "clock", role: "timer" }, stillFace(state, toMove));
  const style = classes("clock", toMove ? "running" : "stopped", seconds <= HURRY_SECONDS && "hurry");
  return make("span", { class: style, role: "timer" }, clockFace(Math.ceil(seconds)));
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
