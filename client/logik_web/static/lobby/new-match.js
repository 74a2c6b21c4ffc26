/** The form that starts a match. It remembers the last choices. */

import { ensurePlayer } from "../account/dialogs.js";
import { isServersBot } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, translate } from "../game/translation.js";
import { playerName } from "../game/wording.js";
import { root } from "../net/address.js";
import { requestKey } from "../net/client.js";
import { tabStorage } from "../net/storage.js";
import { goToMatch, untilNavigation } from "../ui/navigation.js";
import { field, form, LONGEST_TEXT, optionsOf, select } from "../ui/old-controls.js";
import { fill, make, setAttributes } from "../ui/old-dom.js";
import { ClockFields, usualClocks } from "./clock-fields.js";
import { GameFields } from "./game-fields.js";
import { fillInOpponent, findOpponent } from "./opponent.js";
import { joinQueue } from "./queue.js";

/** @import {Terms} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

/**
 * Each kind of opponent has a clock of its own, so that a look at one kind leaves the others' as they were.
 * @type {Record<string, {label: string, verb: string, about: string, kind: "queue" | "person" | "server"}>}
 */
const OPPONENTS = {
  anyone: {
    label: N_("Anyone"),
    verb: N_("Quick play"),
    about: N_("A rated match with whoever picks the same settings."),
    kind: "queue",
  },
  challenge: {
    label: N_("Challenge"),
    verb: N_("Send challenge"),
    about: N_("It waits in that player's inbox, even while they are offline."),
    kind: "person",
  },
  friend: {
    label: N_("Friend"),
    verb: N_("Create invitation"),
    about: N_("You get a link to send. It needs nothing installed."),
    kind: "person",
  },
  bot: {
    label: N_("Bot"),
    verb: N_("Play a bot"),
    about: N_("A bot sees only what you would in its seat."),
    kind: "server",
  },
  solo: {
    label: N_("Solo"),
    verb: N_("Play solo"),
    about: N_("The server draws a code. Crack it before the rows run out."),
    kind: "server",
  },
};

const RATINGS = { no: N_("unrated"), yes: N_("rated") };
const LISTINGS = { private: N_("private: only by its link"), open: N_("open: listed in the lobby") };
const AUDIENCES = { open: N_("anyone can watch"), private: N_("private: only by its link") };
const COACHING = { off: N_("no coach"), on: N_("coach: counts, warns and suggests") };

/** At `?with=TAG` it opens as a challenge to that player. @param {Client} client @param {AbortSignal} signal */
export function newMatchForm(client, signal) {
  const challenged = new URLSearchParams(location.search).get("with")?.slice(0, LONGEST_TEXT);
  const game = new GameFields();
  const clock = new ClockFields();
  const radios = Object.keys(OPPONENTS).map((value) => make("input", { type: "radio", name: "opponent", value }));
  const controls = {
    ...game.controls,
    ...clock.controls,
    player: make("input", {
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      dir: "auto",
      maxlength: LONGEST_TEXT,
      placeholder: _("Name or tag"),
    }),
    rated: select(_("Rating"), optionsOf(RATINGS)),
    audience: select(_("Spectators"), optionsOf(AUDIENCES)),
    level: select(_("Level"), optionsOf(tables.titles.levels)),
    listed: select(_("Invitation"), optionsOf(LISTINGS)),
    coach: select(_("Coach"), optionsOf(COACHING)),
  };
  const { variant, mode, rows, rounds, scoring, player, rated, audience, level, listed, coach } = controls;
  const about = make("p", "quiet");
  const start = make("button", "primary large");
  const opponent = () => radios.find((radio) => radio.checked)?.value ?? "anyone";

  const terms = Object.entries(game.controls);
  const termsShown = () => Object.fromEntries(terms.map(([name, control]) => [name, control.value]));
  /** A queued match is rated, so it takes nothing that was chosen for another opponent. */
  let queueTerms = tabStorage.get("queue-terms", termsShown());
  /** What those replaced in the form, which comes back unless the player changes them. @type {Record<string, string>} */
  let setAside = {};

  /** @type {Record<string, string>} */
  const saved = tabStorage.get("setup", {});
  for (const [name, control] of Object.entries(controls)) control.value = saved[name] ?? control.value;
  const wanted = challenged ? "challenge" : saved.opponent;
  const chosen = radios.find((radio) => radio.value === wanted) ?? radios[0];
  chosen.checked = true;
  const clocks = { ...usualClocks(), ...tabStorage.get("clocks", {}) };
  if (challenged) clock.choice = clocks.person;
  let key = requestKey();
  const heading = make("h2", "", _("New match"));

  function update() {
    /** @type {[HTMLElement, boolean][]} */
    const shown = [
      [player, opponent() === "challenge"],
      [rated, opponent() === "challenge"],
      [audience, opponent() === "challenge"],
      [level, opponent() === "bot"],
      [listed, opponent() === "friend"],
      [coach, OPPONENTS[opponent()].kind === "server"],
    ];
    for (const [control, applies] of shown) setAttributes(control, { disabled: !applies });
    game.update({ solo: opponent() === "solo" });
    clock.update();
    about.textContent = translate(OPPONENTS[opponent()].about);
    start.textContent = translate(OPPONENTS[opponent()].verb);
    const values = Object.entries(controls).map(([name, control]) => [name, control.value]);
    tabStorage.set("setup", { ...Object.fromEntries(values), opponent: opponent() });
    clocks[OPPONENTS[opponent()].kind] = clock.choice;
    tabStorage.set("clocks", clocks);
    if (opponent() === "anyone") queueTerms = termsShown();
    tabStorage.set("queue-terms", queueTerms);
    // The same choices keep their key, so that trying again after an outage finds the match that the first try made.
    key = requestKey();
  }

  async function begin() {
    const settings = { ...game.read(), ...clock.read() };
    if (opponent() === "anyone") return joinQueue(client, settings);
    if (opponent() === "challenge") return challenge(settings);
    const request = {
      settings,
      key,
      bot: level.disabled ? null : level.value,
      private: !listed.disabled && listed.value === "private",
      coach: !coach.disabled && coach.value === "on",
    };
    if (await ensurePlayer(client)) goToMatch((await client.attempt("create", request, untilNavigation())).match);
  }

  /** @param {Terms} settings */
  async function challenge(settings) {
    const staying = untilNavigation();
    const request = { settings, rated: rated.value === "yes", private: audience.value === "private" };
    const found = (await ensurePlayer(client)) && (await findOpponent(client, player.value, staying));
    if (!found) return;
    const against = isServersBot(found) ? { bot: found.tag.toLowerCase() } : { opponent: found.tag };
    const fields = { ...request, ...against, key: `${key}-${found.tag}` };
    goToMatch((await client.attempt("create", fields, staying)).match);
  }

  /** @param {string} tag */
  async function address(tag) {
    const found = await fillInOpponent(client, player, tag, signal);
    if (!found || player.disabled) return;
    heading.textContent = _("Challenge {name}", { name: playerName(found) });
    for (const control of [player, ...radios]) {
      control.addEventListener("input", () => fill(heading, _("New match")));
    }
  }

  // Once the form is for somebody else, a reload must not bring back whom the address named.
  for (const control of challenged ? [player, ...radios] : []) {
    control.addEventListener("input", () => history.replaceState(history.state, "", new URL("#new-match", root)));
  }
  for (const typed of [player, rows, rounds, clock.controls.time, clock.controls.bank]) {
    typed.addEventListener("input", update);
  }
  for (const [, control] of terms) {
    control.addEventListener("change", () => {
      setAside = {};
    });
  }
  for (const radio of radios) {
    radio.onchange = () => {
      const queuing = radio.value === "anyone";
      const restored = queuing ? queueTerms : setAside;
      setAside = queuing ? termsShown() : {};
      for (const [name, control] of terms) control.value = restored[name] ?? control.value;
      clock.choice = clocks[OPPONENTS[radio.value].kind];
    };
  }
  const whole = form(
    begin,
    make(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": _("Opponent") },
      radios.map((radio) => make("label", "", radio, translate(OPPONENTS[radio.value].label))),
    ),
    about,
    make(
      "div",
      "fields",
      make("label", "field player", make("span", "", _("Player")), player),
      make("label", "field rating", make("span", "", _("Rating")), rated),
      field(_("Variant"), variant),
      field(_("Rows"), rows),
      game.rule,
      clock.elements,
      field(_("Mode"), mode),
      field(_("Rounds"), rounds),
      field(_("Scoring"), scoring),
      field(_("Spectators"), audience),
      field(_("Level"), level),
      field(_("Invitation"), listed),
      field(_("Coach"), coach),
    ),
    start,
  );
  whole.noValidate = true;
  whole.addEventListener("change", update);
  update();
  if (challenged) address(challenged);
  return make("section", { class: "card", "aria-label": _("New match") }, heading, whole);
}
