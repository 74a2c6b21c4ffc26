/**
 * Takes a player to the match that the inbox says needs them now: when the page loads, reconnects or wakes, and when
 * that becomes another match. Only one of their tabs goes, and not out of a running match with a short clock. A tab that
 * stays has a banner, as it does for any other match that starts. The queue's match takes the tab that waited for it,
 * whatever its clock.
 */

import { _ } from "../game/translation.js";
import { isUnderShortClock } from "../game/view.js";
import { playerName, startInWords } from "../game/wording.js";
import { matchHere, matchPath } from "../net/address.js";
import { isTabFor } from "../net/tabs.js";
import { commitButton, link } from "../ui/controls.js";
import { make, redraw } from "../ui/dom.js";
import { takeToMatch } from "../ui/navigation.js";
import { opponentIn } from "./inbox.js";

/** @import {Client} from "../net/client.js" */
/** @import {Heard} from "../net/connection.js" */
/** @import {Inbox} from "./inbox.js" */

/** Gives the banner's view. @param {Client} client @param {Inbox} inbox @param {() => State | undefined} onScreen */
export function followCurrentMatch(client, inbox, onScreen) {
  /** The inbox's `now`, once the tab has been there or the player has closed its banner. So they can walk away. */
  let answered = "";
  /** The match that started last, until the player goes anywhere. */
  let started = "";
  const now = () => inbox.lists?.now?.match ?? "";
  /** The match to go to, or "". */
  const calling = () => (now() === answered ? "" : now());

  /** @param {Heard} heard */
  async function hear(heard) {
    if (heard.type === "connected") answered = matchHere();
    if (heard.type === "switched") started = "";
    // The inbox has no news of the match on screen, which may have begun or ended.
    if (["joined", "ended"].includes(heard.type) || (heard.type === "state" && calling())) inbox.refresh();
    if (heard.type !== "started" && heard.type !== "paired") return;
    if (heard.type === "paired" && !(await showsShortClock())) return takeToMatch(heard.match);
    await inbox.refresh();
    if (heard.match !== now()) started = heard.match;
    redraw();
  }

  function startAfresh() {
    answered = matchHere();
    inbox.refresh();
  }

  async function look() {
    const match = now();
    if (match === matchHere()) answered = match;
    else if (match !== answered) answered = "";
    if (!calling() || !(await isTabFor(client, match)) || (await showsShortClock())) return;
    if (match === calling()) takeToMatch(match);
  }

  async function showsShortClock() {
    if (!matchHere()) return false;
    const shown = onScreen() ?? (await client.request("unfinished")).matches.find(({ match }) => match === matchHere());
    return Boolean(shown && isUnderShortClock(shown));
  }

  /** One at a time, so that it covers only the header. */
  function banner() {
    const { lists } = inbox;
    const match = [calling(), started].find((each) => each && each !== matchHere());
    if (!lists || !match || lists.missed.some((each) => each.match === match)) return null;
    const listing = [lists.now, ...lists.due].find((each) => each?.match === match);
    const opponent = listing && opponentIn(listing, client);
    const close = () => {
      if (match === calling()) answered = match;
      if (match === started) started = "";
    };
    return make(
      "p",
      { key: match },
      make("strong", "", startInWords(opponent && playerName(opponent))),
      link(matchPath(match), "button", _("Go there")),
      commitButton("×", close, { class: "plain", "aria-label": _("Close") }),
    );
  }

  client.listen(hear);
  inbox.listen(look);
  document.addEventListener("visibilitychange", () => document.hidden || startAfresh());
  addEventListener("popstate", () => {
    started = "";
    if (matchHere() === now()) answered = now();
  });
  look();
  return banner;
}
