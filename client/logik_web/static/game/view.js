/** Folds events and notices into a state, giving what the server would send that viewer now. */

import { breakerOf } from "./judge.js";

/** @import {Board, ChatLine, MatchEvent, Notice, State} from "./messages.js" */

const CHAT_KEPT = 200;

/** @param {State} state @param {number} round @param {number} breaker */
export const boardOf = (state, round, breaker) =>
  state.boards.find((board) => board.round === round && board.breaker === breaker);

/**
 * Whether a running match has a person in this seat who is not following it.
 * @param {State} state @param {number} seat
 */
export const isAway = ({ prompt, players, online }, seat) =>
  Boolean(prompt) && !players[seat]?.bot && !online.includes(seat);

/** Whether it was a challenge that was turned down, which is to resign a seat never taken. @param {State} state */
export const isDeclined = ({ result, players }) => Boolean(result?.forfeited.some((seat) => players[seat] === null));

/** Until the first rows are revealed, a forfeit only aborts a match. @param {Pick<State, "boards">} state */
export const hasRows = ({ boards }) => boards.some((board) => board.rows.length > 0);

/**
 * The seconds for the viewer's move if it is due, and otherwise for the one that is awaited.
 * @param {Pick<State, "prompt" | "seat">} match
 */
export function dueIn({ prompt, seat }) {
  if (prompt?.banks && seat !== null && prompt.seats.includes(seat)) return prompt.banks[seat];
  return prompt?.seconds_left ?? null;
}

/** The last round that has a board. @param {State} state */
export const latestRound = (state) => Math.max(1, ...state.boards.map((board) => board.round));

/** How many turns of a round are revealed. @param {State} state @param {number} round */
export const turnsOf = (state, round) =>
  Math.max(0, ...state.boards.map((board) => (board.round === round ? board.rows.length : 0)));

/** @param {State} state @param {number} round @param {number} breaker @param {Partial<Board>} changes */
export function amend(state, round, breaker, changes) {
  const changed = boardOf(state, round, breaker);
  return { ...state, boards: state.boards.map((board) => (board === changed ? { ...board, ...changes } : board)) };
}

/** @param {State} before @param {MatchEvent} event @returns {State} */
export function fold(before, event) {
  const state = { ...before, seq: event.seq };
  switch (event.type) {
    case "joined": {
      const players = state.players.map((each, seat) => (seat === event.seat ? event.player : each));
      return { ...state, players, invited: null };
    }
    case "prompt": {
      const { round, turn, seats, seconds_left, banks } = event;
      return { ...state, prompt: { round, turn, seats, seconds_left, banks } };
    }
    case "code_set": {
      const { round, maker, commitment } = event;
      const board = { round, maker, breaker: breakerOf(maker), commitment, code: null, salt: null, pending: null };
      return moved({ ...state, boards: [...state.boards, { ...board, rows: [] }] }, maker, event.banks);
    }
    case "guessed":
      return moved(state, event.seat, event.banks);
    case "revealed":
      return event.rows.reduce((view, { seat, guess, black, white }) => {
        const rows = [...(boardOf(view, event.round, seat)?.rows ?? []), { guess, black, white }];
        return amend(view, event.round, seat, { rows, pending: null });
      }, state);
    case "code_opened":
      return amend(state, event.round, breakerOf(event.maker), { code: event.code, salt: event.salt });
    case "ended": {
      const { outcome, winner, reason, ratings, forfeited } = event;
      return { ...state, prompt: null, result: { outcome, winner, reason, ratings, forfeited }, claim_in: null };
    }
    default:
      return state;
  }
}

/** @param {State} state @param {Notice} notice @returns {State} */
export function note(state, notice) {
  switch (notice.type) {
    case "presence":
      return { ...state, online: notice.online, spectators: notice.spectators };
    case "chat": {
      const { player, seat, text } = notice;
      return { ...state, chat: [...state.chat, { player, seat, text }].slice(-CHAT_KEPT) };
    }
    case "rematch":
      return { ...state, rematch: { offers: notice.offers, next: notice.next } };
    case "claimable":
      return { ...state, claim_in: notice.claim_in };
    default:
      return state;
  }
}

/**
 * A fresh state, with the chat that was already heard. The server remembers only the last lines.
 * Lines have no ids, so each line heard accounts for one fresh line of the same speaker and words.
 * @param {State} before @param {State} fresh @returns {State}
 */
export function renew(before, fresh) {
  const missed = [...fresh.chat];
  for (const heard of before.chat) {
    const index = missed.findIndex((line) => saysTheSame(line, heard));
    if (index >= 0) missed.splice(index, 1);
  }
  return { ...fresh, chat: [...before.chat, ...missed].slice(-CHAT_KEPT) };
}

/** @param {ChatLine} one @param {ChatLine} other */
const saysTheSame = (one, other) => one.player.id === other.player.id && one.text === other.text;

/** @param {State} state @param {number | null} seat @param {number[] | null} banks */
function moved(state, seat, banks) {
  if (!state.prompt) return state;
  const seats = state.prompt.seats.filter((each) => each !== seat);
  if (!banks) return { ...state, prompt: { ...state.prompt, seats } };
  const least = seats.length > 0 ? Math.min(...seats.map((each) => banks[each])) : 0;
  return { ...state, prompt: { ...state.prompt, seats, banks, seconds_left: least } };
}
