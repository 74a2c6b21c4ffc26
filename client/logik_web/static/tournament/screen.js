/** A tournament's page. The same link invites, shows the rounds, runs the event and keeps its results. */

import { Status } from "../game/concepts.js";
import { earlyEndInWords, factsInWords, progressInWords, tournamentName } from "../game/tournament-wording.js";
import { N_, translateAround } from "../game/translation.js";
import { termsInWords } from "../game/wording.js";
import { goToDueMatches } from "../match/tournament/go-to-match.js";
import { Refusal } from "../net/socket.js";
import { every, TICK_MS } from "../net/timing.js";
import { followTournament } from "../net/tournament.js";
import { linkedNameplate } from "../ui/entries.js";
import { introduction } from "../ui/introduction.js";
import { ignoreMisclicks } from "../ui/misclicks.js";
import { setTitle } from "../ui/navigation.js";
import { deadEnd } from "../ui/old-controls.js";
import { classes, fill, make, refill, setAttributes } from "../ui/old-dom.js";
import { AllGames } from "./all-games.js";
import { entrantCard } from "./entrant.js";
import { Organiser } from "./organiser.js";
import { RoundCard } from "./round.js";
import { sharingCard } from "./sharing.js";
import { crossTableCard, podiumCard, standingsCard } from "./tables.js";

/** @import {TournamentListing} from "../game/messages.js" */
/** @import {Tournament} from "../net/tournament.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context @param {string} id */
export async function tournamentScreen({ client, main, signal }, id) {
  try {
    present(await followTournament(client, id, signal), main, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(main, make("div", "column", deadEnd(error.message)));
  }
}

/** @param {Tournament} tournament @param {HTMLElement} main @param {AbortSignal} signal */
function present(tournament, main, signal) {
  const organises = tournament.state.about.organiser.id === tournament.client.player?.id;
  const organiser = organises ? new Organiser(tournament, signal) : null;
  const allGames = new AllGames(tournament, draw);
  const about = make("div", "about");
  const countdown = make("p", { class: "countdown", role: "timer" });
  const entrant = entrantCard(tournament);
  const sharing = sharingCard(tournament);
  const podium = podiumCard(tournament, allGames);
  const standings = standingsCard(tournament, organiser);
  const round = new RoundCard(tournament, allGames, organiser);
  const crossTable = crossTableCard(tournament, allGames);
  const newcomer = !tournament.client.player;
  const side = make(
    "div",
    "stack side",
    entrant.element,
    newcomer && introduction(),
    organiser?.element,
    sharing.element,
  );
  const results = make("div", "stack", podium.element, standings.element, round.element);
  const page = make("div", { class: "tournament", tabindex: -1 }, make("div", "card overview", about, countdown));
  page.append(side, results, crossTable.element);
  ignoreMisclicks(results);
  fill(main, page);

  function tick() {
    refill(countdown, tournament.countdown);
  }

  function draw() {
    if (signal.aborted) return;
    const { state } = tournament;
    setTitle(tournamentName(state));
    setAttributes(page, { "data-inviting": organises && state.status === Status.OPEN });
    refill(about, description(state.about));
    tick();
    for (const part of [entrant, organiser, sharing, podium, standings, round, crossTable]) part?.update();
  }

  every(TICK_MS, signal, tick);
  const goToDueMatch = goToDueMatches(tournament);
  tournament.onchange = () => {
    draw();
    goToDueMatch();
  };
  tournament.onchange();
}

/** @param {TournamentListing} about */
function description(about) {
  const progress = make("span", classes("badge", about.status !== Status.OVER && "open"), progressInWords(about));
  const organiser = translateAround(N_("Organised by {name}"), { name: linkedNameplate(about.organiser, "") });
  const earlyEnd = earlyEndInWords(about);
  return [
    make("div", "heading", make("h1", "", tournamentName(about)), progress),
    make("p", "quiet", factsInWords(about), " · ", termsInWords(about.settings)),
    make("p", "quiet", organiser),
    earlyEnd && make("p", "", earlyEnd),
  ];
}
