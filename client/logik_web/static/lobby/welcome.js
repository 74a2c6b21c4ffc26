/** What the front page leads with: what the game is, for a newcomer, and the ways into one that take a single click. */

import { ensurePlayer } from "../account/dialogs.js";
import { WEAKEST_LEVEL } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, ngettext, translate } from "../game/translation.js";
import { botName, clockInWords, joined, rating } from "../game/wording.js";
import { commitButton, link } from "../ui/controls.js";
import { classes, icon, make, redraw } from "../ui/dom.js";
import { goToMatch } from "../ui/navigation.js";
import { evenLevel, oneClickMatch, usualTerms } from "../ui/one-click-match.js";
import { legend, sampleBoard } from "../ui/pegs.js";
import { joinQueue } from "./queue.js";

/** @import {Client} from "../net/client.js" */
/** @import {DailyCode} from "../net/daily.js" */

const ICONS = {
  learn: "M2 9l10-5 10 5-10 5zM6 11.5V16c3 3 9 3 12 0v-4.5M22 9v6",
  daily: "M4 6h16v14H4zM4 10h16M8 3v5M16 3v5M9 15l2 2 4-4",
  bot: "M5 8h14v11H5zM12 8V4M9 12v1.5M15 12v1.5M10 16h4M2 12v3M22 12v3",
  friend: "M6 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 20c0-8 12-8 12 0M15 5c4 0 4 6 0 6M17.5 14.5c2.5 1 3.5 3 3.5 5.5",
  anyone: "M13 2L5 14h6l-1 8 9-13h-6z",
};

/** @param {keyof typeof ICONS} kind @param {string} title @param {string} [detail] */
const face = (kind, title, detail) => [icon(ICONS[kind]), make("b", "", title), " ", make("small", "", detail)];

/**
 * Gives the view. A bot game that was `left`, as for a person, comes before a new one.
 * @param {Client} client @param {DailyCode} daily @param {() => Listing | undefined} left @param {AbortSignal} signal
 */
export function welcome(client, daily, left, signal) {
  const play = oneClickMatch(client, {});
  /** @type {Ladder | undefined} */
  let ladder;

  async function loadLadder() {
    ({ ladder } = await client.request("ladder", {}, signal));
    redraw();
  }

  async function playBot() {
    const game = left();
    if (game) goToMatch(game.match);
    else if (await ensurePlayer(client)) await play({ bot: ladder?.level ?? (await evenLevel(client)) });
  }

  if (client.player) loadLadder();
  return () => {
    const isNew = !client.player;
    const { standing } = daily;
    const next = isNew ? "learn" : standing?.others ? "bot" : "daily";
    const style = (/** @type {string} */ kind) => classes("choice", kind === next && "primary");
    const opponent = isNew ? botName(WEAKEST_LEVEL) : ladder && ladderInWords(ladder);
    const choices = [
      isNew && link("#learn", `button ${style("learn")}`, face("learn", _("Learn"), _("A guided game of two minutes"))),
      link("#daily", `button ${style("daily")}`, face("daily", _("Today's code"), standing && dayInWords(standing))),
      commitButton(face("bot", _("Play a bot"), left() ? _("Go on with your game.") : opponent), playBot, {
        class: style("bot"),
      }),
    ];
    return make(
      "section",
      { class: classes("card welcome", isNew && "new"), "aria-label": _("Play") },
      isNew ? hero() : make("h1", "unseen", _("Lobby")),
      make("div", "choices", choices),
    );
  };
}

function hero() {
  const headline = make(
    "div",
    "",
    make("h1", "", _("Mastermind for two")),
    make("p", "", translate(tables.titles.tagline)),
  );
  return make("div", "hero", headline, sampleBoard(), legend());
}

/** @param {Day} day */
function dayInWords({ match, rows, streak, others }) {
  const done = rows ? ngettext("Cracked in {count} row.", "Cracked in {count} rows.", rows) : _("Not cracked.");
  const toPlay = match ? _("Go on with your game.") : _("One try, the same code for everyone.");
  return joined(
    " ",
    others ? done : toPlay,
    streak && ngettext("Streak: {count} day.", "Streak: {count} days.", streak),
  );
}

/** @param {Ladder} ladder */
const ladderInWords = (ladder) =>
  joined(
    " · ",
    botName(ladder.level),
    ladder.matches && _("Ladder rating: {rating}", { rating: rating(ladder.rating) }),
  );

/** Gives the view. @param {Client} client */
export function waysToPeople(client) {
  const timed = usualTerms({ clock: tables.clock });
  const invite = oneClickMatch(client, timed);
  const playFriend = async () => (await ensurePlayer(client)) && invite({ private: true });
  const playAnyone = () => joinQueue(client, timed);
  const choice = { class: "choice" };
  return () =>
    make(
      "div",
      "choices",
      commitButton(face("anyone", _("Play anyone"), joined(", ", _("Rated"), clockInWords(timed))), playAnyone, choice),
      commitButton(face("friend", _("Play a friend"), _("Get a link to send")), playFriend, choice),
    );
}
