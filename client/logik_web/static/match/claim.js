/** Says that the opponent is disconnected, counts down, and then offers to end the match. */

import { _, N_, translate } from "../game/translation.js";
import { hasRows } from "../game/view.js";
import { clockFace, othersIn } from "../game/wording.js";
import { every, TICK_MS } from "../net/timing.js";
import { button } from "../ui/old-controls.js";
import { make, refill, setAttributes } from "../ui/old-dom.js";

/** @import {State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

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

/** It shares the status's line, so that it moves nothing. @param {Match} match @param {AbortSignal} signal */
export function claimNotice(match, signal) {
  const who = make("strong", { role: "status" });
  const countdown = make("span", { role: "timer" });
  const claim = button("", () => match.client.attempt("claim", { match: match.id }, signal), { class: "primary" });
  const element = make("div", "claim", who, countdown, claim);

  function update() {
    const { state, claimIn, client } = match;
    const shown = claimIn !== null && client.connected;
    setAttributes(element, { hidden: !shown });
    if (!shown) return;
    const time = clockFace(Math.ceil(claimIn));
    const { verb, promise } = claimFor(state);
    refill(who, _("{name} is gone.", { name: othersIn(state, [0, 1]) }));
    refill(countdown, translate(promise, { time }));
    refill(claim, translate(verb));
    setAttributes(countdown, { hidden: claimIn === 0 || runsOutWithin(match, claimIn) });
    setAttributes(claim, { hidden: claimIn > 0 });
  }
  every(TICK_MS, signal, update);
  return { element, update };
}
