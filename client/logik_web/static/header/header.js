/** The bar above every screen. */

import { recoveryOffer } from "../account/codes.js";
import { _, N_, ngettext, number, pgettext, translate, translateAround } from "../game/translation.js";
import { root } from "../net/address.js";
import { loaded } from "../net/loading.js";
import { browserStorage, tabStorage } from "../net/storage.js";
import { brand, button, commitButton, link } from "../ui/controls.js";
import { classes, icon, labelled, make } from "../ui/dom.js";
import { nameplate } from "../ui/entries.js";
import { languageSwitch } from "../ui/language-switch.js";
import { frameTitle, untilNavigation } from "../ui/navigation.js";
import { announcement } from "./announcement.js";

/** @import {Client} from "../net/client.js" */

export const RECONNECTING = N_("The connection is lost. Reconnecting...");

const TRAY = "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5";
const PAGES = {
  "./": N_("Play"),
  "#leaderboard": N_("Leaderboard"),
  "#history": N_("History"),
  "#statistics": N_("Statistics"),
};

/** Above the bar is a line that is always kept free, so that a notice there covers nothing and moves nothing. */
export class Header {
  /**
   * Until it is signed in, if only as a guest, a tab has nowhere to go.
   * @type {"nobody" | "connecting" | "signed in"}
   */
  stage = "nobody";
  /** Whether the server has a newer page than this. */
  isOutdated = false;
  #client;
  #inbox;
  #inCorner;
  #announcement;

  /**
   * @param {Client} client @param {{count: number}} inbox
   * @param {{showRules: () => unknown, showInbox: () => unknown, inCorner: boolean}} options the TV keeps only the
   *   switch of language, in a corner
   */
  constructor(client, inbox, { showRules, showInbox, inCorner }) {
    this.#client = client;
    this.#inbox = inbox;
    this.#inCorner = inCorner;
    // What somebody closes in their own tab stays on the projector that their browser drives.
    this.#announcement = announcement(client, inCorner ? tabStorage : browserStorage);
    this.showRules = showRules;
    this.showInbox = showInbox;
  }

  view() {
    frameTitle(this.#inbox.count, this.#client.club);
    const outage = make("p", { class: "outage", role: "alert" }, this.#outage());
    const reminder = make("p", { class: "reminder", role: "status" }, this.#reminder());
    const controls = this.stage === "signed in" ? this.#controls() : [make("span", "brand", brand()), languageSwitch()];
    return [
      make("div", "notices", outage, reminder),
      make("header", classes("bar", this.#inCorner && "corner"), controls),
      this.#announcement(),
    ];
  }

  #outage() {
    if (this.stage === "connecting") return _("Connecting…");
    return this.stage === "signed in" && !this.#client.connected && translate(RECONNECTING);
  }

  #reminder() {
    if (this.#client.heldBack) return _("Held back by the server's limits. Waiting...");
    if (this.isOutdated) return _("A new version will load when you are done here.");
    return recoveryOffer.isShown && _("This browser may forget you.");
  }

  #controls() {
    const accept = async () => {
      const { showRecoveryCode } = await loaded(import("../account/ways-in.js"));
      await showRecoveryCode(this.#client, this.#client.welcome.token ?? "", untilNavigation());
    };
    const offer =
      recoveryOffer.isShown && commitButton(pgettext("narrow button", "Recovery code"), accept, { class: "offer" });
    const rules = { class: "plain", "aria-keyshortcuts": "F1", title: _("Rules and keys (F1)") };
    return [
      link("./", "brand", brand()),
      navigation(),
      make("span", "offered", offer),
      this.#client.player && inboxButton(this.#inbox.count, this.showInbox),
      button(_("Rules"), this.showRules, rules),
      languageSwitch(),
      accountButton(this.#client),
    ];
  }
}

function navigation() {
  const links = Object.entries(PAGES).map(([path, text]) => {
    const { href } = new URL(path, root);
    return make("a", { href, "aria-current": href === location.href ? "page" : null }, translate(text));
  });
  return make("nav", "", links, make("a", { href: new URL("tv", root).href, target: "_blank" }, _("TV")));
}

/** @param {number} count @param {() => unknown} open */
function inboxButton(count, open) {
  const label = count ? ngettext("Inbox: {count} thing waits", "Inbox: {count} things wait", count) : _("Inbox");
  const face = [icon(TRAY), make("span", "word", _("Inbox")), make("span", "count", count > 0 && number(count))];
  return button(face, open, { class: "inbox-button plain", ...labelled(label), "aria-keyshortcuts": "F9" });
}

/** The words around the name are for a screen reader. @param {Client} client */
function accountButton(client) {
  const name = make("span", { key: "name" }, client.player ? nameplate(client.player, "") : _("Guest"));
  const face = translateAround(N_("Playing as {name}"), { name }).map((piece) =>
    typeof piece === "string" ? make("span", "unseen", piece) : piece,
  );
  return button(face, async () => (await loaded(import("../account/menu.js"))).showAccount(client), {
    class: "account",
    title: _("Your name, devices and players"),
  });
}
