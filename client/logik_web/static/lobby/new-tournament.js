/** The form that creates a tournament. */

import { ensurePlayer } from "../account/dialogs.js";
import { Format } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, pgettext, translate } from "../game/translation.js";
import { duration, UNITS } from "../game/wording.js";
import { tournamentPath } from "../net/address.js";
import { form, optionsOf } from "../ui/controls.js";
import { make, mount } from "../ui/dom.js";
import { go, setTitle, untilNavigation } from "../ui/navigation.js";
import { Fields, startButton } from "./fields.js";
import { DOUBLE, TournamentSetup } from "./setup.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

const PAUSES = [10, 30, UNITS.m, 2 * UNITS.m, 5 * UNITS.m, 15 * UNITS.m, UNITS.h, UNITS.d];
/** @type {Record<string, string>} */
const FORMATS = {
  [Format.SWISS]: N_(
    "Players with equal points meet, and latecomers can join. Leave the rounds empty to suit the turnout.",
  ),
  [Format.ROUND_ROBIN]: N_("Everyone meets everyone once, and nobody can join after the start."),
  [DOUBLE]: N_("Everyone meets everyone twice, once from each seat, and nobody can join after the start."),
};

/** @param {ScreenContext} context */
export function newTournamentScreen({ client, main, signal }) {
  const setup = new TournamentSetup();
  const fields = new Fields(setup);

  async function create() {
    const request = { ...setup.request(), key: setup.key };
    const staying = untilNavigation();
    if (!(await ensurePlayer(client))) return;
    go(tournamentPath((await client.attempt("create_tournament", request, staying)).tournament));
  }

  function view() {
    setTitle(_("New tournament"));
    const whole = form(
      create,
      fields.text("name", _("Name"), { placeholder: _("Club night") }),
      make("div", "fields", formatFields(fields, setup.choices.format)),
      make("div", "fields", fields.board(), fields.clock(), fields.mode(_("Match rounds"))),
      make("div", "fields", eventFields(fields)),
      startButton(_("Create tournament")),
    );
    return make("div", "column narrow", make("section", "card", make("h1", "", _("New tournament")), whole));
  }
  mount(main, view, signal);
}

/** @param {Fields} fields @param {string} format */
function formatFields(fields, format) {
  const length = { required: false, max: tables.most.swissRounds, placeholder: _("auto") };
  return [
    fields.select("format", _("Format"), [...optionsOf(tables.titles.formats), [DOUBLE, _("double round robin")]]),
    format === Format.SWISS && fields.number("length", pgettext("tournament", "Rounds"), length),
    make("p", "quiet whole", translate(FORMATS[format])),
  ];
}

/** @param {Fields} fields */
const eventFields = (fields) => [
  fields.select(
    "pause",
    _("Pause between rounds"),
    PAUSES.map((seconds) => [String(seconds), duration(seconds)]),
  ),
  fields.select("rated", _("Rating"), [
    ["no", pgettext("tournament", "unrated")],
    ["yes", pgettext("tournament", "rated")],
  ]),
  fields.select("listed", _("Entry"), [
    ["open", pgettext("tournament", "open: listed in the lobby")],
    ["private", pgettext("tournament", "private: only by its link")],
  ]),
];
