/** The inbox. It is a dialog, so that a look at it takes nobody out of a match. */

import { endingInWords } from "../game/endings.js";
import { _, N_, translate } from "../game/translation.js";
import { dueIn } from "../game/view.js";
import { duration, joined, namesBySeat, ratedOrNot, termsInWords, withInvited } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { acceptRematch } from "../ui/accept-rematch.js";
import { commitButton, link } from "../ui/controls.js";
import { dialog, toast, whileOpen } from "../ui/dialogs.js";
import { classes, make, stateful } from "../ui/dom.js";
import { entries, nameplate, summary } from "../ui/entries.js";
import { goToMatch } from "../ui/navigation.js";
import { alertSwitches } from "./alerts.js";
import { opponentIn } from "./inbox.js";
import { keepPlaces, runsOf } from "./places.js";

/** @import {Client} from "../net/client.js" */
/** @import {Inbox} from "./inbox.js" */
/** @import {Place} from "./places.js" */

const HEADINGS = {
  challenges: N_("Challenges to you"),
  rematches: N_("Offers of a rematch"),
  due: N_("Your move"),
  missed: N_("While you were away"),
};

/** @param {Client} client @param {Inbox} inbox */
export function showInbox(client, inbox) {
  /** @param {Place} place */
  async function accept({ kind, listing }) {
    if (kind === "challenges") {
      await client.attempt("join", { match: listing.match }, signal);
      return goToMatch(listing.match);
    }
    const obstacle = await acceptRematch(client, listing, signal);
    if (obstacle) toast(obstacle);
  }

  /** @param {Place} place */
  async function decline({ listing }) {
    await client.attempt("decline", { match: listing.match }, signal);
    await inbox.refresh();
  }

  /** @param {Place} place */
  function answers(place) {
    if (place.kind === "due") return link(matchPath(place.listing.match), "button primary", _("Play"));
    if (place.kind === "missed") return link(matchPath(place.listing.match), "button", _("Show"));
    return [
      commitButton(_("Accept"), () => accept(place), { class: "primary" }),
      commitButton(_("Decline"), () => decline(place)),
    ];
  }

  /** @param {Place} place */
  function entry(place) {
    const { listing, gone } = place;
    const opponent = opponentIn(withInvited(listing), client);
    const detail = joined(" · ", place.kind !== "missed" && termsInWords(listing.settings), remarkOn(place));
    return make(
      "li",
      { key: listing.match, class: classes("entry", gone && "gone") },
      link(matchPath(listing.match), "about", summary(opponent ? nameplate(opponent) : _("Solo"), detail)),
      make("span", "buttons", answers(place)),
    );
  }

  /** @param {Place[]} run */
  function section(run) {
    const title = translate(HEADINGS[run[0].kind]);
    return make("section", { "aria-label": title }, make("h3", "", title), entries(run.map(entry)));
  }

  const lists = stateful(() => {
    /** @type {Place[]} */
    let places = [];
    return () => {
      places = keepPlaces(places, inbox.elsewhere);
      return make(
        "div",
        // With the focus on an answer, a second Enter would give it.
        { class: "stack", tabindex: -1, autofocus: true },
        runsOf(places).map(section),
        inbox.lists?.more && make("p", "quiet", _("More will show as you deal with these.")),
        inbox.count === 0 && make("p", "quiet", _("Nothing waits for you.")),
      );
    };
  });

  /** Closing gives the focus back to the inbox's button, where the new screen's Enter would open it again. */
  function leave() {
    box.close();
    document.querySelector("main")?.focus({ preventScroll: true });
  }

  /** A dialog that the page closes in a hidden tab has shown nothing to anyone. */
  async function markSeen() {
    const matches = inbox.elsewhere.filter(({ kind }) => kind === "missed").map(({ listing }) => listing.match);
    if (document.hidden || matches.length === 0) return;
    await client.request("seen", { matches });
    await inbox.refresh();
  }

  const box = dialog(_("Inbox"), lists(), alertSwitches(client));
  const signal = whileOpen(box);
  box.classList.add("inbox");
  box.addEventListener("close", markSeen);
  addEventListener("popstate", leave, { signal });
  inbox.refresh();
}

/** @param {Place} place */
function remarkOn({ kind, listing }) {
  if (kind === "missed")
    return listing.result && endingInWords(listing, listing.result, namesBySeat(withInvited(listing)));
  if (kind !== "due") return ratedOrNot(kind === "challenges" ? listing.rated : listing.rematch_rated);
  const left = dueIn(listing);
  return left && _("{time} left", { time: duration(left) });
}
