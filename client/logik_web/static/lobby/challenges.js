/** Asking twice makes one challenge, and two who challenge each other to the same game play it. */

import { _ } from "../game/translation.js";
import { unlessRefused } from "../net/socket.js";
import { toast } from "../ui/dialogs.js";

/** @import {Client} from "../net/client.js" */

/**
 * Gives the match to go to.
 * @param {Client} client @param {Player} opponent
 * @param {{settings: Terms, rated?: boolean}} request the fields of a `create` @param {AbortSignal} signal
 */
export async function challenge(client, opponent, request, signal) {
  /** @param {Listing} listing @param {Player | null} other */
  const isTheSame = ({ settings, rated }, other) =>
    other?.id === opponent.id &&
    rated === request.rated &&
    Object.entries(request.settings).every(([name, value]) => Reflect.get(settings, name) === value);

  const { challenges } = await client.attempt("inbox", {}, signal);
  const theirs = challenges.find((each) => isTheSame(each, each.players[0]));
  // Its maker may have gone, or have just withdrawn it.
  if (theirs && (await unlessRefused(client.attempt("join", { match: theirs.match }, signal)))) return theirs.match;
  const standing = (await unfinished(client, signal)).find((each) => isTheSame(each, each.invited) && !each.prompt);
  if (!standing) return (await client.attempt("create", { ...request, opponent: opponent.tag }, signal)).match;
  toast(_("You have already made this challenge."));
  return standing.match;
}

/** @param {Client} client @param {AbortSignal} signal @returns {Promise<Listing[]>} */
async function unfinished(client, signal, page = 1) {
  const { matches, more } = await client.attempt("unfinished", { page }, signal);
  return more ? [...matches, ...(await unfinished(client, signal, page + 1))] : matches;
}
