/** Trying a row again: a coached game that begins, in disguise, where the player stood before it. */

import { _ } from "../../game/translation.js";
import { requestKey } from "../../net/client.js";
import { recentSet } from "../../net/storage.js";
import { button } from "../../ui/controls.js";
import { make, stateful } from "../../ui/dom.js";
import { goToMatch, untilNavigation } from "../../ui/navigation.js";

/** @import {Match} from "../../net/match.js" */

/** To the server, each is a solo game like any other. */
const retries = recentSet("retries");

/** It keeps one request, so that a second press finds the game that the first made. */
export const retryButton = stateful(() => {
  const key = requestKey();
  /** @param {Match} match @param {{seat: number, round: number, turn: number}} row */
  return ({ client, id, state }, { seat, round, turn }) => {
    async function retry() {
      const { match } = await client.attempt("create", { retry: { match: id, round, turn }, key }, untilNavigation());
      retries.add(match);
      goToMatch(match);
    }
    return seat === state.seat && button(_("Try that row again"), retry, { class: "retry" });
  };
});

/** @param {State} state */
export const disguiseNote = ({ match, coached }) =>
  coached && retries.has(match) && make("p", "aside-note", _("The same position, with colours and slots shuffled."));
