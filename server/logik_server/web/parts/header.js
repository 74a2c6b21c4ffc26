/** The bar above every screen but the TV. */

import { root } from "../net/address.js";
import { showAccount } from "./account.js";
import { button, link } from "./controls.js";
import { h, set } from "./dom.js";
import { nameplate } from "./names.js";

/** @import {Client} from "../net/client.js" */

const PAGES = { "./": "Play", "#leaderboard": "Leaderboard", "#history": "History", "#statistics": "Statistics" };

export const ICON = new URL("static/icon.svg", root).href;

export const brand = () => [h("img", { src: ICON, alt: "" }), "Logik"];

/** @param {Client} client @param {() => void} showRules */
export function header(client, showRules) {
  const links = Object.entries(PAGES).map(([path, text]) => link(path, "", text));
  for (const each of links) set(each, { "aria-current": each.href === location.href ? "page" : null });
  const who = client.player ? nameplate({ ...client.player, rating: null }) : "Guest";
  return [
    link("./", "brand", brand()),
    h("nav", "", links, h("a", { href: new URL("tv", root).href, target: "_blank" }, "TV")),
    button("Rules", showRules, { class: "plain", "aria-keyshortcuts": "?", title: "Rules and keys (?)" }),
    button([h("span", "unseen", "Playing as "), who], () => showAccount(client), {
      class: "account",
      title: "Rename or switch player",
    }),
  ];
}
