/** A tournament's page. The same link invites, shows the rounds, runs the event and keeps its results. */

import { Status } from "../game/concepts.js";
import { earlyEndInWords, factsInWords, progressInWords, tournamentName } from "../game/tournament-wording.js";
import { _, N_, translateAround } from "../game/translation.js";
import { termsInWords } from "../game/wording.js";
import { root, tournamentPath } from "../net/address.js";
import { orRefusal, Refusal } from "../net/socket.js";
import { every, TICK_MS } from "../net/timing.js";
import { followTournament } from "../net/tournament.js";
import { commitButton, copyable, deadEnd } from "../ui/controls.js";
import { classes, make, memoised, mount, redraw } from "../ui/dom.js";
import { linkedNameplate } from "../ui/entries.js";
import { introduction } from "../ui/introduction.js";
import { setTitle } from "../ui/navigation.js";
import { onlyOnThisMachine, qrCode } from "../ui/shared-link.js";
import { entrantCard } from "./entrant.js";
import { TournamentLists } from "./lists.js";
import { Organiser } from "./organiser.js";
import { organiserCard } from "./organiser-view.js";
import { roundCard } from "./round.js";
import { sheet } from "./sheet.js";
import { crossTableCard, podiumCard, standingsCard } from "./tables.js";

/** @import {Tournament} from "../net/tournament.js" */
/** @import {Leaf} from "../ui/dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context @param {string} id */
export async function tournamentScreen({ client, main, signal }, id) {
  const found = await orRefusal(followTournament(client, id, signal));
  if (found instanceof Refusal) mount(main, () => make("div", "column", deadEnd(found.message)), signal);
  else present(found, main, signal);
}

/** @param {Tournament} tournament @param {HTMLElement} main @param {AbortSignal} signal */
function present(tournament, main, signal) {
  const { client } = tournament;
  const organiser =
    tournament.state.about.organiser.id === client.player?.id ? new Organiser(tournament, signal) : null;
  const lists = new TournamentLists(tournament);
  lists.mayBePrinted = Boolean(organiser);
  // These are long, so each is drawn only when it has a new page, and not as the countdown ticks.
  const standings = memoised((_page) => standingsCard(tournament, lists, organiser));
  const round = memoised((_page) => roundCard(tournament, lists, organiser));
  const crossTable = memoised((_page) => crossTableCard(tournament, lists));
  const onPaper = memoised(sheet);
  /** It is drawn only when it is asked for. @type {Leaf} */
  let printed;

  function drawSheet() {
    const { state } = tournament;
    printed = state.round > 0 && onPaper(state, lists.crossTable.shown?.all ?? [], client.club);
    redraw();
  }

  async function printAll() {
    lists.mayBePrinted = true;
    await lists.crossTable.load();
    drawSheet();
    // Printing stops the page, which must first be redrawn.
    if (!signal.aborted) setTimeout(print);
  }

  function view() {
    const { state } = tournament;
    setTitle(tournamentName(state));
    return make(
      "div",
      { class: "tournament", "data-inviting": Boolean(organiser) && state.status === Status.OPEN },
      overview(tournament),
      make(
        "div",
        "side stack",
        entrantCard(tournament),
        !client.player && introduction(),
        organiser && organiserCard(organiser),
        sharingCard(tournament, printAll),
      ),
      make(
        "div",
        "stack",
        podiumCard(tournament, lists),
        standings(lists.standings.shown),
        round(lists.pairings.shown),
      ),
      crossTable(lists.crossTable.shown),
    );
  }

  mount(main, () => [view(), printed], signal);
  addEventListener("beforeprint", drawSheet, { signal });
  every(TICK_MS, signal, () => tournament.countdown && redraw());
  tournament.onchange = () => {
    lists.load();
    redraw();
  };
  tournament.onchange();
}

/** @param {Tournament} tournament */
function overview({ state: { about }, countdown }) {
  const progress = make("span", classes("badge", about.status !== Status.OVER && "open"), progressInWords(about));
  const organiser = translateAround(N_("Organised by {name}"), { name: linkedNameplate(about.organiser, "") });
  const earlyEnd = earlyEndInWords(about);
  return make(
    "div",
    "overview card",
    make("div", "heading", make("h1", { translate: "no" }, tournamentName(about)), progress),
    make("p", "quiet", factsInWords(about), " · ", termsInWords(about.settings), make("br"), organiser),
    earlyEnd && make("p", "", earlyEnd),
    countdown && make("p", { class: "countdown", role: "timer" }, countdown),
  );
}

/** @param {Tournament} tournament @param {() => unknown} printAll */
function sharingCard({ client, id, state }, printAll) {
  const shared = client.sharedRoot;
  const address = client.site + tournamentPath(id);
  const projector = new URL(`${tournamentPath(id)}/tv`, root).href;
  return make(
    "section",
    { class: "sharing card", "aria-label": _("Share") },
    make("h2", "", _("Share")),
    copyable(_("The tournament's link"), address),
    state.status !== Status.OVER && (shared ? qrCode(client, address) : make("p", "quiet", onlyOnThisMachine())),
    make("a", { href: projector, target: "_blank" }, _("Open the projector view")),
    state.round > 0 && commitButton(_("Print"), printAll, { disabled: !client.connected }),
  );
}
