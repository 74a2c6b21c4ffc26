/** What the front page leads with: what the game is, and the ways into one that take a single click. */

import { ensurePlayer } from "../account/dialogs.js";
import { Level } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _ } from "../game/translation.js";
import { clockInWords, explainBank, joined, writeBank } from "../game/wording.js";
import { commitButton, link } from "../ui/controls.js";
import { icon, make } from "../ui/dom.js";
import { sampleBoard, tagline } from "../ui/introduction.js";
import { oneClickMatch, USUAL_BANKS, usualTerms } from "../ui/one-click-match.js";
import { legend } from "../ui/pegs.js";
import { joinQueue } from "./queue.js";

/** @import {Client} from "../net/client.js" */

const ICONS = {
  learn: "M2 9l10-5 10 5-10 5zM6 11.5V16c3 3 9 3 12 0v-4.5M22 9v6",
  bot: "M5 8h14v11H5zM12 8V4M9 12v1.5M15 12v1.5M10 16h4M2 12v3M22 12v3",
  friend: "M6 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 20c0-8 12-8 12 0M15 5c4 0 4 6 0 6M17.5 14.5c2.5 1 3.5 3 3.5 5.5",
  anyone: "M13 2L5 14h6l-1 8 9-13h-6z",
};

/** @param {keyof typeof ICONS} kind @param {string} title @param {string} detail */
const face = (kind, title, detail) => [icon(ICONS[kind]), make("b", "", title), " ", make("small", "", detail)];

/** Gives the view. Its buttons keep their requests, so that two presses start one match. @param {Client} client */
export function welcome(client) {
  const timed = usualTerms({ clock: tables.clock });

  /** @param {() => Promise<void>} start */
  const asPlayer = (start) => async () => (await ensurePlayer(client)) && start();

  const playBot = asPlayer(oneClickMatch(client, {}, { bot: Level.EASY }));
  const playFriend = asPlayer(oneClickMatch(client, timed, { private: true }));
  const playAnyone = () => joinQueue(client, timed);
  const choice = { class: "choice" };
  const choices = () => [
    link("#learn", "button choice primary", face("learn", _("Learn"), _("A guided game of two minutes"))),
    commitButton(face("bot", _("Play a bot"), _("An easy one, with no clock")), playBot, choice),
    commitButton(face("friend", _("Play a friend"), _("Get a link to send")), playFriend, choice),
    commitButton(face("anyone", _("Play anyone"), joined(", ", _("Rated"), clockInWords(timed))), playAnyone, choice),
  ];
  const headline = () => make("div", "", make("h1", "", _("Mastermind for two")), make("p", "", tagline()));
  return () =>
    make(
      "section",
      { class: "card welcome", "aria-label": _("Play") },
      make("div", "hero", headline(), sampleBoard(), legend()),
      make("div", "choices", choices()),
      banks(client),
      link("#new-match", "further", _("More ways to play")),
    );
}

/** @param {Client} client */
function banks(client) {
  const label = _("Play anyone with a time bank");
  const buttons = USUAL_BANKS.map(({ bank, increment }) => {
    const title = explainBank(bank, increment);
    return commitButton(writeBank(bank, increment), () => joinQueue(client, usualTerms({ bank, increment })), {
      title,
    });
  });
  return make("div", { class: "banks", role: "group", "aria-label": label }, make("small", "", label), buttons);
}
