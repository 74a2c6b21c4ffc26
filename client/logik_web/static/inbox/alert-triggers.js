/**
 * Decides what is worth an alert. One thing can be heard of in several ways: as a notice, in the inbox, and as an event
 * of the match on screen. So each has a key, and only the first hearing counts.
 */

import { _ } from "../game/translation.js";
import { playerName, rematchOffered, startInWords } from "../game/wording.js";
import { matchHere } from "../net/address.js";
import { isLastUsedTab } from "../net/tabs.js";
import { newsSound } from "../ui/sound.js";
import { alertPlayer } from "./alerts.js";
import { opponentIn } from "./inbox.js";

/** @import {Client} from "../net/client.js" */
/** @import {Heard} from "../net/connection.js" */
/** @import {Inbox} from "./inbox.js" */

/** @typedef {{key: string, match: string, sentence: string}} News */

/** @param {Client} client @param {Inbox} inbox @param {() => State | undefined} onScreen */
export function alertOnNews(client, inbox, onScreen) {
  /** Starts and moves, which happen once. @type {Set<string>} */
  const known = new Set();
  /**
   * The offers at the last look, or null before the first. One that is made again is news again.
   * @type {string[] | null}
   */
  let standing = null;

  /** @param {News | undefined} news */
  const tell = (news) => news && isLastUsedTab(client) && alertPlayer(client, news.sentence, news.match);

  /** Says whether this is its first hearing. @param {News} news */
  function learn({ key }) {
    const isNew = !known.has(key);
    known.add(key);
    return isNew;
  }

  function look() {
    const before = standing;
    const { lists } = inbox;
    const offers = lists ? offersIn(lists, client) : [];
    standing = lists && offers.map(({ key }) => key);
    const due = (lists?.due ?? []).filter(({ match }) => match !== matchHere());
    const moves = due.flatMap((each) => (each.prompt ? prompted(each, each.prompt, client) : [])).filter(learn);
    if (before) tell(offers.find(({ key }) => !before.includes(key)) ?? moves[0]);
  }
  newsSound.keepReady(() => Boolean(client.player));
  look();
  inbox.listen(look);
  client.listen((heard) => {
    if (heard.type === "state" && heard.prompt) known.add(prompted(heard, heard.prompt, client).key);
    const news = newsIn(heard, onScreen(), client);
    if (news && learn(news)) tell(news);
  });
}

/** @param {Heard} heard @param {State | undefined} shown @param {Client} client */
function newsIn(heard, shown, client) {
  if (heard.type === "started" || heard.type === "paired") return began(heard.match);
  if (heard.type !== "prompt" || heard.match !== shown?.match || shown.seat === null) return null;
  const concernsPlayer = isFirst(heard) || heard.seats.includes(shown.seat);
  return concernsPlayer && shown.players.length > 1 ? prompted(shown, heard, client) : null;
}

/** @param {Waits} lists @param {Client} client @returns {News[]} */
function offersIn({ challenges, rematches }, client) {
  /** @param {Listing} listing */
  const maker = (listing) => ({ name: playerName(opponentIn(listing, client)) });
  /** @param {string} kind @param {Listing} listing @param {string} sentence */
  const offer = (kind, { match }, sentence) => ({ key: `${kind} ${match}`, match, sentence });
  return [
    ...challenges.map((each) => offer("challenge", each, _("{name} challenges you.", maker(each)))),
    ...rematches.map((each) => offer("rematch", each, rematchOffered(maker(each).name, each))),
  ];
}

/** @param {{round: number, turn: number}} prompt */
const isFirst = ({ round, turn }) => round === 1 && turn === 0;

/** @param {string} match @returns {News} */
const began = (match) => ({ key: `start ${match}`, match, sentence: startInWords() });

/**
 * @param {Pick<Listing, "match" | "players">} about @param {{round: number, turn: number}} prompt
 * @param {Client} client @returns {News}
 */
function prompted(about, prompt, client) {
  const { match } = about;
  if (isFirst(prompt)) return began(match);
  const opponent = opponentIn(about, client);
  const sentence = opponent
    ? _("It is your move against {name}.", { name: playerName(opponent) })
    : _("It is your move in a solo game.");
  return { key: `move ${match} ${prompt.round} ${prompt.turn}`, match, sentence };
}
