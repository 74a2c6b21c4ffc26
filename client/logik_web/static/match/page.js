/** All that a match's page holds besides the match, and what the viewer can do there. */

import { problemWithCodeHidden, step } from "../game/entry/keys.js";
import { isCommand, turnOf, warnedRow } from "../game/entry/state.js";
import { _ } from "../game/translation.js";
import { DailyCode } from "../net/daily.js";
import { tabStorage } from "../net/storage.js";
import { redraw } from "../ui/dom.js";
import { takeToMatch } from "../ui/navigation.js";
import { AnalysisRequest } from "./analysis/request.js";
import { keeperFor } from "./moves/keeper.js";
import { Moves } from "./moves/moves.js";
import { Rematch } from "./rematch.js";
import { Replay } from "./replay.js";
import { Resignation } from "./resign.js";
import { TournamentNews } from "./tournament/news.js";
import { WORDS } from "./words.js";

/** @import {Match} from "../net/match.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */
/** @import {Shown} from "./board.js" */
/** @import {Chat} from "./chat/chat.js" */

export class Page {
  codeIsHidden = tabStorage.get("hidden", false);
  hintIsInWords = tabStorage.get("hints in words", false);
  notesAreOpen = false;
  analysisIsOpen = false;
  /** On a narrow screen, whether the board that is usually a strip has been opened. */
  otherBoardIsOpen = false;
  /** The round being looked back at, or null to follow the match. @type {number | null} */
  earlierRound = null;
  /** Once the viewer's own game of a daily code is over. @type {DailyCode | undefined} */
  daily;
  #typed = "";

  /** @param {ScreenContext} context @param {Match} match @param {Chat} chat @param {boolean} isLesson */
  constructor(context, match, chat, isLesson) {
    const { signal } = context;
    const { tournament, rematch } = match.state;
    this.context = context;
    this.match = match;
    this.chat = chat;
    this.moves = new Moves(match, keeperFor(match), () => this.#entryChanged());
    this.analysis = new AnalysisRequest(match);
    this.replay = new Replay(match, () => (isLesson ? undefined : this.analysis.namedRow));
    this.rematch = new Rematch(match);
    this.resignation = new Resignation(match, signal);
    this.tournament = tournament ? new TournamentNews(match, tournament, signal) : null;
    match.onchange = () => {
      if (signal.aborted) return;
      // On a phone, whoever has just resigned is far below the result.
      if (this.isPlaying && match.state.result && !chat.draft) scrollTo(0, 0);
      for (const part of [this.moves, this.analysis, this.rematch, this.resignation, this.tournament]) part?.follow();
      const { daily, result, seat } = match.state;
      if (daily && result && seat !== null) this.daily ??= new DailyCode(match.client, signal, redraw, daily);
      const { next } = match.state.rematch;
      if (next && !rematch.next) takeToMatch(next);
    };
    match.onchange();
    addEventListener("storage", () => this.moves.adoptNotes(), { signal });
  }

  /** Whether the viewer has a seat in a running match. */
  get isPlaying() {
    return this.moves.entry.place.round > 0;
  }

  /** @returns {Partial<Shown>} */
  get shown() {
    const { state } = this.match;
    const { entry, coach } = this.moves;
    if (state.result) return { ...this.replay.position, codes: this.analysis.codesAt(this.replay.position) };
    const ended = entry.card && entry.place.round > 1 ? entry.place.round - 1 : null;
    const round = this.earlierRound ?? ended ?? state.prompt?.round;
    if (!this.isPlaying || round !== entry.place.round) return { round, hidden: this.codeIsHidden };
    const marked = warnedRow(entry) && { seat: state.seat, rows: coach.rows };
    const { moves, otherBoardIsOpen } = this;
    const folding = { otherBoardIsOpen, toggle: () => this.toggleBoards() };
    return { round, hidden: this.codeIsHidden, marked, moves, folding };
  }

  /** The text that no row shows, and the problem. Neither gives a hidden code away. */
  get typed() {
    const { entry } = this.moves;
    const { text, problem } = entry;
    if (isCommand(entry)) return { text, problem };
    const isHidden = this.codeIsHidden && this.isPlaying;
    if (turnOf(entry) === null) return { text: isHidden ? "*".repeat(text.length) : text, problem };
    return { text: "", problem: isHidden ? problemWithCodeHidden(entry) : problem };
  }

  /** @param {string} key */
  press(key) {
    const { entry } = this.moves;
    if (this.match.state.result && this.replay.press(key)) return redraw();
    if (key === "F8" && this.chat.isHeldBack && !warnedRow(entry))
      return this.chat.say(this.chat.draft, true).then(redraw);
    // Enter plays only what is shown, so it first brings back a row that is out of sight.
    if (key === "Enter" && !isCommand(entry) && (this.earlierRound || this.otherBoardIsOpen)) return this.#showRow();
    this.moves.apply(step, key);
    if (this.moves.entry.command) this.obey(...this.moves.entry.command);
  }

  /** As Enter does, but a half-typed word is no reason for the button not to play the row. */
  play() {
    if (isCommand(this.moves.entry)) this.press("Escape");
    this.press("Enter");
  }

  /** @param {string} word one of `tables.words.board` */
  async obey(word, typed = "") {
    const { can, act } = WORDS[word];
    if (can && !can(this)) return this.moves.tell(_("That cannot be done now."));
    await act(this, typed);
    redraw();
  }

  /** A row is made against the board that it is for. */
  #entryChanged() {
    const { slots, text, card } = this.moves.entry;
    const typed = JSON.stringify([slots, text, card]);
    if (typed !== this.#typed) this.#showRow();
    this.#typed = typed;
    redraw();
  }

  #showRow() {
    this.earlierRound = null;
    this.otherBoardIsOpen = false;
    redraw();
  }

  toggleBoards() {
    this.otherBoardIsOpen = !this.otherBoardIsOpen;
  }

  toggleCode() {
    this.codeIsHidden = !this.codeIsHidden;
    tabStorage.set("hidden", this.codeIsHidden);
  }

  toggleWords() {
    this.hintIsInWords = !this.hintIsInWords;
    tabStorage.set("hints in words", this.hintIsInWords);
  }

  /** @param {number} round */
  lookBack(round) {
    this.earlierRound = round >= 1 && round < (this.match.state.prompt?.round ?? 0) ? round : null;
  }
}
