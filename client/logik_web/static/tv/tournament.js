/** A tournament on a projector. Nobody touches it, so it goes from stage to stage and recovers by itself. */

import { Status } from "../game/concepts.js";
import { factsInWords, progressInWords, tournamentName } from "../game/tournament-wording.js";
import { _ } from "../game/translation.js";
import { joined, termsInWords } from "../game/wording.js";
import { Refusal } from "../net/socket.js";
import { every } from "../net/timing.js";
import { followTournament } from "../net/tournament.js";
import { setTitle } from "../ui/navigation.js";
import { brand } from "../ui/old-controls.js";
import { fill, make, refill } from "../ui/old-dom.js";
import { legend } from "../ui/pegs.js";
import { finalStage } from "./tournament/final-stage.js";
import { openStage } from "./tournament/open-stage.js";
import { roundStage } from "./tournament/round-stage.js";

/** @import {Placing, TournamentListing, TournamentPage} from "../game/messages.js" */
/** @import {Tournament} from "../net/tournament.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @typedef {{element: HTMLElement, update: (state: TournamentPage, placings: Placing[]) => void}} Stage */

/** No notice tells of a new name, and a request that was refused has to be made again. */
const ASK_AGAIN_MS = 20_000;

/** @param {ScreenContext} context @param {string} id */
export async function tournamentTv(context, id) {
  const { client, main, signal } = context;
  const attempt = new AbortController();
  signal.addEventListener("abort", () => attempt.abort(), { signal: attempt.signal });
  try {
    const tournament = await followTournament(client, id, attempt.signal);
    const projector = new Projector(tournament, signal);
    fill(main, projector.element);
    tournament.onchange = () => projector.update();
    every(ASK_AGAIN_MS, signal, () => tournament.refresh());
    projector.update();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    attempt.abort();
    fill(main, refused(error));
    setTimeout(() => signal.aborted || tournamentTv(context, id), ASK_AGAIN_MS);
  }
}

/** @param {Refusal} refusal */
function refused({ message }) {
  const words = make("div", "announcement", make("h1", "", _("This page cannot be shown")), make("p", "", message));
  return make("div", "tv projector", make("div", "brand", brand()), words);
}

class Projector {
  #heading = make("header");
  element = make("div", { class: "tv projector", onclick: openElsewhere }, this.#heading);
  #tournament;
  #signal;
  /** @type {Stage & {status: string, over: AbortController} | undefined} */
  #stage;
  #updating = false;

  /** @param {Tournament} tournament @param {AbortSignal} signal */
  constructor(tournament, signal) {
    this.#tournament = tournament;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#stage?.over.abort());
  }

  /** Long standings take several requests, so all the changes that come meanwhile are answered by one more pass. */
  async update() {
    if (this.#updating) return;
    this.#updating = true;
    try {
      let state;
      while (state !== this.#tournament.state) {
        state = this.#tournament.state;
        const needsAll = state.more || state.status === Status.OVER;
        const placings = needsAll ? await this.#tournament.standings() : state.standings;
        if (!this.#signal.aborted) this.#draw(state, placings);
      }
    } finally {
      this.#updating = false;
    }
  }

  /** @param {TournamentPage} state @param {Placing[]} placings */
  #draw(state, placings) {
    const { about, status } = state;
    setTitle(tournamentName(about));
    refill(this.#heading, heading(about));
    if (this.#stage?.status !== status) {
      this.#stage?.over.abort();
      const over = new AbortController();
      this.#stage = { ...stageFor(status)(this.#tournament, over.signal), status, over };
      fill(this.element, this.#heading, this.#stage.element);
    }
    this.#stage.update(state, placings);
  }
}

/** @param {string} status */
function stageFor(status) {
  if (status === Status.OPEN) return openStage;
  return status === Status.OVER ? finalStage : roundStage;
}

/** @param {TournamentListing} about */
function heading(about) {
  return [
    make("h1", "", tournamentName(about)),
    make("p", "progress", progressInWords(about)),
    make("p", "plan", joined(" · ", factsInWords(about), termsInWords(about.settings))),
    about.status === Status.LIVE && legend(),
  ];
}

/** Whoever does click a name or a result leaves the projector as it is. @param {MouseEvent} event */
function openElsewhere({ target }) {
  /** @type {Element} */ (target).closest("a")?.setAttribute("target", "_blank");
}
