/** The inbox. It is a dialog, so that a look at it takes nobody out of a match. */

import { _ } from "../game/translation.js";
import { dueIn } from "../game/view.js";
import { duration, joined, ratedOrNot, termsInWords } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { acceptRematch } from "../ui/accept-rematch.js";
import { dialog, toast, whileOpen } from "../ui/dialogs.js";
import { entries, nameplate, summary } from "../ui/entries.js";
import { ignoreMisclicks } from "../ui/misclicks.js";
import { goToMatch } from "../ui/navigation.js";
import { button, link } from "../ui/old-controls.js";
import { make, refill } from "../ui/old-dom.js";
import { opponentIn } from "./alert-triggers.js";
import { alertSwitches } from "./alerts.js";

/** @import {Listing} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Child} from "../ui/old-dom.js" */
/** @import {Inbox} from "./inbox.js" */

/** @param {Client} client @param {Inbox} inbox */
export function showInbox(client, inbox) {
  // With the focus on an answer, a second Enter would give it.
  const lists = make("div", { class: "stack", tabindex: -1, autofocus: true });
  const box = dialog(_("Inbox"), lists, alertSwitches());
  const signal = whileOpen(box);
  box.classList.add("inbox");
  ignoreMisclicks(lists);

  /** @param {Listing} listing */
  function challenge(listing) {
    const { match } = listing;
    const accept = () => client.attempt("join", { match }, signal).then(() => goToMatch(match));
    return entry(listing, ratedOrNot(listing.rated), answers(match, accept));
  }

  /** @param {Listing} listing */
  function rematch(listing) {
    async function accept() {
      const obstacle = await acceptRematch(client, listing, signal);
      if (obstacle) toast(obstacle);
    }
    return entry(listing, ratedOrNot(listing.rematch_rated), answers(listing.match, accept));
  }

  /** @param {string} match @param {() => unknown} accept */
  function answers(match, accept) {
    const decline = () => client.attempt("decline", { match }, signal).then(() => inbox.refresh());
    return [button(_("Accept"), accept, { class: "primary" }), button(_("Decline"), decline)];
  }

  /** @param {Listing} listing @param {string} extra @param {Child} actions */
  function entry(listing, extra, actions) {
    const opponent = opponentIn(listing, client);
    const about = summary(
      opponent ? nameplate(opponent) : _("Solo"),
      joined(" · ", termsInWords(listing.settings), extra),
    );
    const opening = link(matchPath(listing.match), "about", about);
    return make("li", { class: "entry", "data-key": listing.match }, opening, make("span", "buttons", actions));
  }

  /** @param {Listing} listing */
  function due(listing) {
    const left = dueIn(listing);
    const play = link(matchPath(listing.match), "button primary", _("Play"));
    return entry(listing, left ? _("{time} left", { time: duration(left) }) : "", play);
  }

  function update() {
    const waiting = inbox.elsewhere;
    refill(
      lists,
      section(_("Challenges to you"), waiting.challenges.map(challenge)),
      section(_("Offers of a rematch"), waiting.rematches.map(rematch)),
      section(_("Your move"), waiting.due.map(due)),
      waiting.more && make("p", "quiet", _("More will show as you deal with these.")),
      inbox.count === 0 && make("p", "quiet", _("Nothing waits for you.")),
    );
  }

  /** Closing gives the focus back to the inbox's button, where the new screen's Enter would open it again. */
  function leave() {
    box.close();
    document.querySelector("main")?.focus({ preventScroll: true });
  }
  addEventListener("popstate", leave, { signal });
  inbox.listen(update, signal);
  update();
  inbox.refresh();
}

/** @param {string} title @param {HTMLElement[]} items */
function section(title, items) {
  return items.length > 0 && make("section", { "aria-label": title }, make("h3", "", title), entries(items));
}
