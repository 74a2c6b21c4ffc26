/** A tournament on a projector. Nobody touches it, so it goes from stage to stage and recovers by itself. */

import { Status } from "../game/concepts.js";
import { factsInWords, progressInWords, tournamentName } from "../game/tournament-wording.js";
import { _ } from "../game/translation.js";
import { joined, termsInWords } from "../game/wording.js";
import { orRefusal, Refusal } from "../net/socket.js";
import { every, TICK_MS } from "../net/timing.js";
import { Tournament } from "../net/tournament.js";
import { brand } from "../ui/controls.js";
import { make, mount, redraw } from "../ui/dom.js";
import { setTitle } from "../ui/navigation.js";
import { legend } from "../ui/pegs.js";
import { finalStage } from "./tournament/final-stage.js";
import { openStage } from "./tournament/open-stage.js";
import { Projector } from "./tournament/projector.js";
import { roundStage } from "./tournament/round-stage.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** No notice tells of a new name, and a request that was refused has to be made again. */
const ASK_AGAIN_MS = 20_000;

/** @param {ScreenContext} context @param {string} id */
export function tournamentTv({ client, main, signal }, id) {
  const tournament = new Tournament(client, id, signal);
  const projector = new Projector(tournament, signal);
  let problem = "";

  async function ask() {
    const outcome = await orRefusal(tournament.refresh());
    if (outcome instanceof Refusal) problem = outcome.message;
  }

  function view() {
    const { shown } = projector;
    return shown ? projected(projector, shown.state, shown.placings) : problem && refused(problem);
  }

  tournament.onchange = () => projector.catchUp();
  mount(main, view, signal);
  every(TICK_MS, signal, redraw);
  every(ASK_AGAIN_MS, signal, ask);
  ask();
}

/** @param {string} problem */
function refused(problem) {
  const words = make("div", "announcement", make("h1", "", _("This page cannot be shown")), make("p", "", problem));
  return make("div", "tv projector", make("div", "brand", brand()), words);
}

/** @param {Projector} projector @param {TournamentPage} state @param {Placing[]} placings */
function projected(projector, state, placings) {
  const { about, status } = state;
  setTitle(tournamentName(about));
  const heading = make(
    "header",
    "",
    make("h1", { translate: "no" }, tournamentName(about)),
    make("p", "progress", progressInWords(about)),
    make(
      "p",
      "plan",
      joined(" · ", projector.tournament.client.club, factsInWords(about), termsInWords(about.settings)),
    ),
    status === Status.LIVE && legend(),
  );
  return make("div", { class: "tv projector", onclick: openElsewhere }, heading, stage(projector, state, placings));
}

/** @param {Projector} projector @param {TournamentPage} state @param {Placing[]} placings */
function stage(projector, state, placings) {
  if (state.status === Status.OPEN) return openStage(projector.tournament, placings);
  return state.status === Status.OVER ? finalStage(state.about, placings) : roundStage(projector, state, placings);
}

/** Whoever does click a name or a result leaves the projector as it is. @param {MouseEvent} event */
function openElsewhere({ target }) {
  /** @type {Element} */ (target).closest("a")?.setAttribute("target", "_blank");
}
