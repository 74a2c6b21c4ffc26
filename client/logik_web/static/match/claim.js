/** Says that the opponent is disconnected, counts down, and then offers to end the match. */

import { _, N_, translate } from "../game/translation.js";
import { hasRows } from "../game/view.js";
import { clockFace, othersIn } from "../game/wording.js";
import { button } from "../ui/controls.js";
import { make } from "../ui/dom.js";

/** @import {Match} from "../net/match.js" */
/** @import {Page} from "./page.js" */

/** @param {State} state */
function claimFor(state) {
  if (hasRows(state)) return { verb: N_("Claim the win"), promise: N_("You can claim the win in {time}.") };
  if (state.tournament) return { verb: N_("Claim a forfeit"), promise: N_("You can claim a forfeit in {time}.") };
  return { verb: N_("Abort the match"), promise: N_("You can abort in {time}.") };
}

/** Whether the opponent's clock will have ended the match by then. @param {Match} match @param {number} seconds */
function runsOutWithin(match, seconds) {
  const { prompt, seat } = match.state;
  return Boolean(prompt?.seats.some((each) => each !== seat && (match.secondsLeft(each) ?? Infinity) <= seconds));
}

/** @param {Page} page */
export function claimNotice(page) {
  const { state, claimIn, client } = page.match;
  if (claimIn === null || !client.connected) return null;
  const { verb, promise } = claimFor(state);
  const time = clockFace(Math.ceil(claimIn));
  const countdown =
    !runsOutWithin(page.match, claimIn) && make("span", { role: "timer" }, translate(promise, { time }));
  return make(
    "div",
    "claim",
    make("strong", { role: "alert" }, _("{name} is gone.", { name: othersIn(state, [0, 1]) })),
    claimIn > 0 ? countdown : button(translate(verb), () => page.obey("claim"), { class: "primary" }),
  );
}
