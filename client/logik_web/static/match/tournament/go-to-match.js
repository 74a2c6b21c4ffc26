/**
 * Takes a player to their match of a tournament's round when its `started` notice did not, since they were reloading
 * or had no connection. It does so once, so that they can come back for a look at the standings.
 */

import { isOneSitting } from "../../game/concepts.js";
import { RecentSet } from "../../net/storage.js";
import { isLastUsedTab } from "../../net/tabs.js";
import { gameDue } from "../../net/tournament.js";
import { interruptFor } from "../../ui/interruption.js";

/** @import {Client} from "../../net/client.js" */
/** @import {Tournament} from "../../net/tournament.js" */

const visited = new RecentSet("tournament matches visited", 100);

/** @param {Client} client @param {string} match */
const seatKey = (client, match) => `${client.player?.tag} ${match}`;

/** @param {Client} client @param {string} match */
export function noteVisit(client, match) {
  visited.add(seatKey(client, match));
}

/**
 * Gives a function to call after each change. In a league, whoever opens the standings in mid-round came to see them.
 * @param {Tournament} tournament
 */
export function goToDueMatches(tournament) {
  const { client } = tournament;
  const alreadyDue = isOneSitting(tournament.state.about.settings) ? null : gameDue(tournament.state)?.match;
  return () => {
    const match = gameDue(tournament.state)?.match;
    if (!match || match === alreadyDue || visited.has(seatKey(client, match)) || !isLastUsedTab(client)) return;
    noteVisit(client, match);
    interruptFor(match);
  };
}
