/** The bar that a duel's spectators get. It has its place from the start, and ends on the result. */

import { Mode, Outcome } from "../game/concepts.js";
import { namesBySeat } from "../game/wording.js";
import { ChanceBar } from "../ui/chance-bar.js";
import { setAttributes } from "../ui/old-dom.js";

/** @import {Chances, Result} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

/** @param {Match} match */
export function liveChances(match) {
  const bar = new ChanceBar();
  return {
    element: bar.element,
    /** @param {boolean} wanted */
    update(wanted = true) {
      const { state, chances } = match;
      const watched = state.settings.mode === Mode.DUEL && state.seat === null && !state.players.includes(null);
      const shown = wanted && watched;
      setAttributes(bar.element, { hidden: !shown });
      if (shown) bar.update(state.result ? settled(state.result) : chances, namesBySeat(state));
    },
  };
}

/** @param {Result} result @returns {Chances | null} */
function settled({ outcome, winner }) {
  if (outcome === Outcome.ABORTED) return null;
  return { wins: [Number(winner === 0), Number(winner === 1)], draw: Number(winner === null), exact: true };
}
