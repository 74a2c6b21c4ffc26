/** The bar above every screen. */

import { showAccount } from "../account/dialogs.js";
import { _, N_, translate, translateAround } from "../game/translation.js";
import { root } from "../net/address.js";
import { nameplate } from "../ui/entries.js";
import { languageSwitch } from "../ui/language-switch.js";
import { brand, button, link } from "../ui/old-controls.js";
import { fill, make, setAttributes } from "../ui/old-dom.js";

/** @import {Client} from "../net/client.js" */

const PAGES = {
  "./": N_("Play"),
  "#leaderboard": N_("Leaderboard"),
  "#history": N_("History"),
  "#statistics": N_("Statistics"),
};

/** Above the bar is a line that is always kept free, so that a notice there covers nothing and moves nothing. */
export class Header {
  #outage = make("p", { class: "outage", role: "alert" });
  #outageSaid = "";
  #advice = make("p", { class: "reminder", role: "status" });
  #offer = make("span", "offered");
  #who = make("span");
  #bar = make("header", "bar");
  #client;
  #showRules;
  #inbox;
  element = make("div", "top", make("div", "notices", this.#outage, this.#advice), this.#bar);

  /** @param {Client} client @param {() => void} showRules @param {HTMLElement} inbox its button */
  constructor(client, showRules, inbox) {
    this.#inbox = inbox;
    this.#client = client;
    this.#showRules = showRules;
  }

  show() {
    const links = Object.entries(PAGES).map(([path, text]) => link(path, "", translate(text)));
    for (const each of links) setAttributes(each, { "aria-current": each.href === location.href ? "page" : null });
    // The words around the name are for a screen reader.
    const playingAs = translateAround(N_("Playing as {name}"), { name: this.#who }).map((piece) =>
      typeof piece === "string" ? make("span", "unseen", piece) : piece,
    );
    this.showName();
    this.showOutage(this.#outageSaid);
    fill(
      this.#bar,
      link("./", "brand", brand()),
      make("nav", "", links, make("a", { href: new URL("tv", root).href, target: "_blank" }, _("TV"))),
      this.#offer,
      this.#inbox,
      button(_("Rules"), this.#showRules, { class: "plain", "aria-keyshortcuts": "?", title: _("Rules and keys (?)") }),
      languageSwitch(),
      button(playingAs, () => showAccount(this.#client), {
        class: "account",
        title: _("Rename or switch player"),
      }),
    );
  }

  /** For a tab that is nobody, and so has nowhere to go. */
  showBrandOnly() {
    fill(this.#bar, make("span", "brand", brand()), languageSwitch());
  }

  /** For the TV, which keeps only the switch of language. */
  shrinkToCorner() {
    this.#bar.classList.add("corner");
  }

  showName() {
    const { player } = this.#client;
    fill(this.#who, player ? nameplate(player, "") : _("Guest"));
  }

  /** @param {string} marked a sentence, or "" once there is a connection */
  showOutage(marked) {
    this.#outageSaid = marked;
    this.#outage.textContent = translate(marked);
  }

  /** @param {string} sentence @param {HTMLElement} control */
  offer(sentence, control) {
    fill(this.#advice, sentence);
    fill(this.#offer, control);
  }

  withdrawOffer() {
    fill(this.#advice);
    fill(this.#offer);
  }
}
