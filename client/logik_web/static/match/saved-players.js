/** The way to be oneself at one's own match, in a tab that is a guest or somebody else. */

import { playAs } from "../account/dialogs.js";
import { savedIn } from "../net/players.js";
import { untilNavigation } from "../ui/navigation.js";

/** @import {Match} from "../net/match.js" */

/** @param {Match} match */
export function savedPlayers({ client, state }) {
  const saved = savedIn(state);
  const isTakingPart = saved.some(({ tag }) => tag === client.player?.tag);
  const isAskedForName = !client.player && state.players.includes(null) && !state.invited && !state.result;
  if (isTakingPart || isAskedForName) return [];
  return saved.map((each) => playAs(each, (who) => client.become(who, untilNavigation())));
}
