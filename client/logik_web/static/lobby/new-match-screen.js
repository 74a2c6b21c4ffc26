/** A step in from the front page: the form that starts any match, the tournaments, and the matches to watch. */

import { ensurePlayer } from "../account/dialogs.js";
import { isServersBot } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, translate } from "../game/translation.js";
import { botName, joined, playerName } from "../game/wording.js";
import { root } from "../net/address.js";
import { aroundName, form, LONGEST_TEXT, optionsOf } from "../ui/controls.js";
import { make, mount, redraw } from "../ui/dom.js";
import { asTyped, findPlayer, playerWithTag } from "../ui/find-player.js";
import { goToMatch, untilNavigation } from "../ui/navigation.js";
import { evenLevel } from "../ui/one-click-match.js";
import { challenge } from "./challenges.js";
import { eventCards } from "./events.js";
import { Fields, startButton } from "./fields.js";
import { joinQueue } from "./queue.js";
import { EVEN, MatchSetup } from "./setup.js";

/** @import {Client} from "../net/client.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @type {Record<string, {label: string, verb: string, about: string}>} */
const OPPONENTS = {
  anyone: {
    label: N_("Anyone"),
    verb: N_("Quick play"),
    about: N_("A rated match with whoever picks the same settings."),
  },
  challenge: {
    label: N_("Challenge"),
    verb: N_("Send challenge"),
    about: N_("It waits in that player's inbox, even while they are offline."),
  },
  friend: {
    label: N_("Friend"),
    verb: N_("Create invitation"),
    about: N_("You get a link to send. It needs nothing installed."),
  },
  bot: { label: N_("Bot"), verb: N_("Play a bot"), about: N_("A bot sees only what you would in its seat.") },
  solo: {
    label: N_("Solo"),
    verb: N_("Play solo"),
    about: N_("The server draws a code. Crack it before the rows run out."),
  },
};

const RATINGS = { no: N_("unrated"), yes: N_("rated") };
const LISTINGS = { private: N_("private: only by its link"), open: N_("open: listed in the lobby") };
const AUDIENCES = { open: N_("anyone can watch"), private: N_("private: only by its link") };
const COACHING = { off: N_("no coach"), on: N_("coach: counts, warns and suggests") };

/** @returns {[string, string][]} */
function levels() {
  const { levelByTag, titles } = tables;
  /** @param {string} level @returns {[string, string]} */
  const option = (level) => [
    level,
    joined(" · ", botName(level), titles.levels[level] && translate(titles.levels[level])),
  ];
  return [[EVEN, _("your even opponent")], ...Object.values(levelByTag).map(option)];
}

/** At `?with=TAG` it opens as a challenge to that player. @param {ScreenContext} context */
export async function newMatchScreen(context) {
  const { client, main, signal } = context;
  const setup = new MatchSetup();
  const tag = new URLSearchParams(location.search).get("with")?.slice(0, LONGEST_TEXT);
  /** @type {Player | undefined} */
  let challenged;

  /** Once the form is for somebody else, a reload must not bring back whom the address named. @param {any} event */
  function oninput({ target }) {
    if (!tag || !["opponent", "player"].includes(target.name)) return;
    challenged = undefined;
    history.replaceState(history.state, "", new URL("#new-match", root));
  }

  function card() {
    const heading = challenged ? aroundName(N_("Challenge {name}"), playerName(challenged)) : _("New match");
    const attributes = { class: "card", "aria-label": _("New match"), oninput };
    return make("section", attributes, make("h2", "", heading), matchForm(client, setup));
  }

  if (tag) {
    setup.choose("opponent", "challenge");
    setup.choose("player", tag);
  }
  const events = eventCards(client, signal);
  mount(main, () => make("div", "lobby", make("h1", "unseen", _("More ways to play")), card(), events()), signal);
  const found = tag && (await playerWithTag(client, tag, signal));
  if (!found || setup.choices.player !== tag || setup.choices.opponent !== "challenge") return;
  challenged = found;
  setup.choose("player", asTyped(found));
  redraw();
}

/** @param {Client} client @param {MatchSetup} setup */
function matchForm(client, setup) {
  const { opponent } = setup.choices;
  const fields = new Fields(setup);
  const radios = Object.entries(OPPONENTS).map(([value, { label }]) => {
    const oninput = () => setup.choose("opponent", value);
    const radio = make("input", { type: "radio", name: "opponent", value, checked: value === opponent, oninput });
    return make("label", "", radio, translate(label));
  });
  return form(
    () => begin(client, setup),
    make("div", { class: "segments", role: "radiogroup", "aria-label": _("Opponent") }, radios),
    make("p", "quiet", translate(OPPONENTS[opponent].about)),
    make(
      "div",
      "fields",
      opponent === "challenge" && [
        fields.text("player", _("Player"), {
          autocapitalize: "off",
          spellcheck: "false",
          placeholder: _("Name or tag"),
        }),
        fields.select("rated", _("Rating"), optionsOf(RATINGS)),
      ],
      fields.board(),
      fields.clock(),
      opponent !== "solo" && fields.mode(_("Rounds")),
      opponent === "challenge" && fields.select("audience", _("Spectators"), optionsOf(AUDIENCES)),
      opponent === "bot" && fields.select("level", _("Level"), levels()),
      opponent === "friend" && fields.select("listed", _("Invitation"), optionsOf(LISTINGS)),
      setup.isAgainstServer && fields.select("coach", _("Coach"), optionsOf(COACHING)),
    ),
    startButton(translate(OPPONENTS[opponent].verb)),
  );
}

/** @param {Client} client @param {MatchSetup} setup */
async function begin(client, setup) {
  const { opponent, player } = setup.choices;
  const request = { ...setup.request(), key: setup.key };
  const staying = untilNavigation();
  if (opponent === "anyone") return joinQueue(client, request.settings);
  if (!(await ensurePlayer(client))) return;
  if (opponent === "challenge") {
    const oneself = { tag: client.player?.tag, objection: N_("You cannot challenge yourself.") };
    const found = await findPlayer(client, player, oneself, staying);
    if (!found) return;
    request.key += `-${found.tag}`;
    if (!isServersBot(found)) return goToMatch(await challenge(client, found, request, staying));
    Object.assign(request, { bot: tables.levelByTag[found.tag] });
  }
  if (request.bot === EVEN) request.bot = await evenLevel(client);
  goToMatch((await client.attempt("create", request, staying)).match);
}
