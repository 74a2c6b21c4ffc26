/**
 * What a server sends. Generated from docs/protocol.schema.json by `python -m tests.generators.message_types`.
 * The types are those of a message that validation.js has read, in which no field is missing.
 * This file is no module, so they are global, and no browser loads it.
 *
 * @typedef {number | null} Peg
 * @typedef {{type: "error", id: number | null, code: string, message: string, retry_after: number | null, key: string |
 *   null, parameters: Record<string, string | number> | null}} ErrorReply
 * @typedef {{type: "state", match: string, seq: number, settings: Terms, rules: Rules, private: boolean, seat: number |
 *   null, players: (Player | null)[], boards: Board[], prompt: Prompt | null, result: Result | null, rated: boolean,
 *   online: number[], spectators: number, chat: ChatLine[], rematch: Rematch, coached: boolean, invited: Player | null,
 *   claim_in: number | null, tournament: string | null, rematch_rated: boolean, daily: string | null}} State
 * @typedef {{variant: string, mode: string, rows: number, rounds: number | null, scoring: string | null, clock: number
 *   | null, bank: number | null, increment: number | null}} Terms
 * @typedef {{pegs: number, colours: number, rows: number, repeats: number, empty: "guesses" | "never" | "peg"}} Rules
 * @typedef {{id: string, name: string, bot: boolean, tag: string, rating: Rating | null}} Player
 * @typedef {{value: number, provisional: boolean}} Rating
 * @typedef {{round: number, maker: number | null, breaker: number, commitment: string, code: (number | null)[] | null,
 *   salt: string | null, pending: (number | null)[] | null, rows: Row[]}} Board
 * @typedef {{guess: (number | null)[], black: number, white: number}} Row
 * @typedef {{round: number, turn: number, seats: number[], seconds_left: number | null, banks: number[] | null}} Prompt
 * @typedef {{outcome: string, winner: number | null, reason: string, ratings: RatingChange[], forfeited: number[],
 *   cause: string, ladder: LadderChange | null}} Result
 * @typedef {{seat: number, before: number, after: number, provisional: boolean, repeated: boolean}} RatingChange
 * @typedef {{before: number, after: number, provisional: boolean, level: string}} LadderChange
 * @typedef {{player: Player, seat: number | null, text: string}} ChatLine
 * @typedef {{offers: number[], next: string | null}} Rematch
 * @typedef {{type: "joined", match: string, seq: number, seat: number, player: Player}} Joined
 * @typedef {{type: "prompt", match: string, seq: number, round: number, turn: number, seats: number[],
 *   seconds_left: number | null, banks: number[] | null}} Prompted
 * @typedef {{type: "code_set", match: string, seq: number, round: number, maker: number | null, commitment: string,
 *   banks: number[] | null, grace: number}} CodeSet
 * @typedef {{type: "guessed", match: string, seq: number, round: number, turn: number, seat: number, banks: number[] |
 *   null, grace: number}} Guessed
 * @typedef {{type: "revealed", match: string, seq: number, round: number, turn: number, rows: SeatRow[]}} Revealed
 * @typedef {{seat: number, guess: (number | null)[], black: number, white: number}} SeatRow
 * @typedef {{type: "code_opened", match: string, seq: number, round: number, maker: number | null, code: (number |
 *   null)[], salt: string}} CodeOpened
 * @typedef {{type: "ended", match: string, seq: number, outcome: string, winner: number | null, reason: string,
 *   ratings: RatingChange[], forfeited: number[], cause: string, ladder: LadderChange | null}} Ended
 * @typedef {{type: "paired", match: string}} Paired
 * @typedef {{type: "unqueued"}} Unqueued
 * @typedef {{type: "lobby_changed", started: string | null}} LobbyChanged
 * @typedef {{type: "player_changed", player: Player}} PlayerChanged
 * @typedef {{type: "presence", match: string, online: number[], spectators: number}} Presence
 * @typedef {{type: "chat", match: string, player: Player, seat: number | null, text: string}} Chatted
 * @typedef {{type: "rematch", match: string, offers: number[], next: string | null}} RematchChanged
 * @typedef {{type: "inbox_changed"}} InboxChanged
 * @typedef {{type: "started", match: string}} Started
 * @typedef {{type: "claimable", match: string, claim_in: number | null}} Claimable
 * @typedef {{type: "tournament_changed", tournament: string}} TournamentChanged
 * @typedef {{type: "held_back"}} HeldBack
 * @typedef {{type: "announcement", text: string, expires_in: number}} Announcement
 * @typedef {{type: "ok", analysis: Analysis, id: number | null}} Analysed
 * @typedef {{boards: BoardAnalysis[], players: Summary[], chances: Chances[], story: Remark[], before_result: Chances |
 *   null}} Analysis
 * @typedef {{round: number, breaker: number, rows: RowAnalysis[]}} BoardAnalysis
 * @typedef {{guess: (number | null)[], black: number, white: number, before: number, after: number, possible: boolean,
 *   contradicts: number[], worth: number, best_worth: number, better: (number | null)[] | null, luck: number,
 *   sampled: boolean, why: string | null, lost_points: number, lost_rows: number, lucky_points: number,
 *   lucky_rows: number}} RowAnalysis
 * @typedef {{seat: number, rows: number, skill: number, luck: number, contradictions: number,
 *   sampled: boolean}} Summary
 * @typedef {{wins: number[], draw: number, exact: boolean}} Chances
 * @typedef {{kind: string, seat: number, round: number, turn: number, before: number, after: number,
 *   chance: number}} Remark
 * @typedef {{type: "ok", id: number | null}} Ok
 * @typedef {{type: "ok", players: Player[], more: boolean, id: number | null}} PlayerPage
 * @typedef {{type: "ok", queue: WaitingPlayers, open: Listings, live: Listings, id: number | null}} Browsed
 * @typedef {{entries: Seeker[], more: boolean}} WaitingPlayers
 * @typedef {{player: Player, settings: Terms}} Seeker
 * @typedef {{entries: Listing[], more: boolean}} Listings
 * @typedef {{match: string, settings: Terms, private: boolean, rated: boolean, status: string, players: (Player |
 *   null)[], round: number, turn: number, created_at: number, spectators: number, seat: number | null, prompt: Prompt |
 *   null, result: Result | null, ended_at: number | null, idle: number | null, coached: boolean, invited: Player |
 *   null, tournament: string | null, rematch_rated: boolean, daily: string | null}} Listing
 * @typedef {{type: "ok", counts: CodesLeft[], chances: Chances | null, id: number | null}} Counted
 * @typedef {{seat: number, rows: number, codes: number}} CodesLeft
 * @typedef {{type: "ok", match: string, id: number | null}} Created
 * @typedef {{type: "ok", tournament: string, id: number | null}} TournamentCreated
 * @typedef {{type: "ok", day: string, next_in: number, match: string | null, rows: number | null, streak: number,
 *   others: DayResults | null, id: number | null}} Day
 * @typedef {{cracked_in: number[], uncracked: number, par: number}} DayResults
 * @typedef {{type: "ok", devices: Device[], id: number | null}} DeviceList
 * @typedef {{device: string, label: string, last_seen: number | null, current: boolean, shared: boolean,
 *   recovery: boolean}} Device
 * @typedef {{type: "ok", record: MatchRecord, id: number | null}} Exported
 * @typedef {{format: string, version: number, match: string, settings: Terms, rules: Rules, players: (Player | null)[],
 *   boards: OpenBoard[], result: Result, coached: boolean}} MatchRecord
 * @typedef {{round: number, maker: number | null, breaker: number, commitment: string, salt: string, code: (number |
 *   null)[], rows: Row[]}} OpenBoard
 * @typedef {{type: "ok", player: Player | null, token: string | null, matches: string[], server: ServerInfo, id: number
 *   | null}} Welcome
 * @typedef {{version: string, features: string[], url: string | null, push_key: string, title: string | null,
 *   about: string | null}} ServerInfo
 * @typedef {{type: "ok", matches: Listing[], more: boolean, player: Player | null, id: number | null}} HistoryPage
 * @typedef {{type: "ok", challenges: Listing[], rematches: Listing[], due: Listing[], more: boolean, now: Listing |
 *   null, missed: Listing[], id: number | null}} Waits
 * @typedef {{type: "ok", ladder: Ladder, id: number | null}} LadderFound
 * @typedef {{rating: Rating, level: string, matches: number, points: RatingPoint[]}} Ladder
 * @typedef {{at: number, value: number}} RatingPoint
 * @typedef {{type: "ok", standings: Standing[], more: boolean, rated: Game[], id: number | null}} LeaderboardPage
 * @typedef {{rank: number, player: Player, matches: number}} Standing
 * @typedef {{variant: string, mode: string}} Game
 * @typedef {{type: "ok", code: string, expires_in: number, id: number | null}} Linked
 * @typedef {{type: "ok", matches: Listing[], more: boolean, queue: Seeker[], id: number | null}} LobbyPage
 * @typedef {{type: "ok", matches: Listing[], id: number | null}} BeingPlayed
 * @typedef {{type: "ok", player: Player, versus: Tally, ratings: RatingHistory[], results: Results[],
 *   matches: Listing[], connected: boolean, blocked: boolean, ladder: Ladder | null, progress: Progress | null,
 *   id: number | null}} Profiled
 * @typedef {{wins: number, losses: number, draws: number}} Tally
 * @typedef {{variant: string, mode: string, rating: Rating, matches: number, points: RatingPoint[]}} RatingHistory
 * @typedef {{against: string, wins: number, losses: number, draws: number}} Results
 * @typedef {{variant: string, latest: Form, before: Form, pending: number}} Progress
 * @typedef {{games: number, rows: number | null, skill: number | null}} Form
 * @typedef {{type: "ok", lines: string[], id: number | null}} QrDrawn
 * @typedef {{type: "ok", replaced: boolean, busy: boolean, id: number | null}} Queued
 * @typedef {{type: "ok", code: string, id: number | null}} RecoveryCode
 * @typedef {{type: "ok", match: string | null, id: number | null}} Rematched
 * @typedef {{type: "ok", player: Player, id: number | null}} Renamed
 * @typedef {{type: "ok", repeats: number | null, contradicts: number[], id: number | null}} Reviewed
 * @typedef {{type: "ok", server: ServerResults[], player: PlayerResults[], id: number | null}} Statistics
 * @typedef {{variant: string, mode: string, against_bot: boolean, white_wins: number, black_wins: number,
 *   draws: number}} ServerResults
 * @typedef {{variant: string, mode: string, against_bot: boolean, wins: number, losses: number, draws: number,
 *   rows_needed: number[]}} PlayerResults
 * @typedef {{type: "ok", guess: (number | null)[], id: number | null}} Suggested
 * @typedef {{type: "ok", name: string, status: string, round: number, standings: Placing[], more: boolean,
 *   pairings: Pairing[], own: Placing | null, next_round_in: number | null, about: TournamentListing, version: number,
 *   waiting: boolean, sure_rounds: number | null, id: number | null}} TournamentPage
 * @typedef {{rank: number, player: Player, points: number, tiebreak: number, attendance: string, late: boolean,
 *   games: Encounter[]}} Placing
 * @typedef {{round: number, match: string | null, seat: number, opponent: Player | null, points: number | null,
 *   forfeit: boolean, corrected: boolean}} Encounter
 * @typedef {{match: string | null, players: Player[], award: string | null, forfeit: boolean,
 *   corrected: boolean}} Pairing
 * @typedef {{tournament: string, name: string, format: string, status: string, cancelled: boolean, round: number,
 *   rounds: number | null, settings: Terms, pause: number, private: boolean, rated: boolean, organiser: Player,
 *   entrants: number, attendance: string | null, created_at: number, ended_at: number | null, cause: string | null,
 *   cut_short: boolean, cycles: number}} TournamentListing
 * @typedef {{type: "ok", tournaments: TournamentListing[], more: boolean, id: number | null}} TournamentList
 * @typedef {{type: "ok", matches: Listing[], more: boolean, id: number | null}} MatchPage
 * @typedef {Joined | Prompted | CodeSet | Guessed | Revealed | CodeOpened | Ended} MatchEvent
 * @typedef {Paired | Unqueued | LobbyChanged | PlayerChanged | Presence | Chatted | RematchChanged | InboxChanged |
 *   Started | Claimable | TournamentChanged | HeldBack | Announcement} Notice
 * @typedef {{analyse: Analysed, block: Ok, blocked: PlayerPage, browse: Browsed, chat: Ok, claim: Ok,
 *   correct_result: Ok, count: Counted, create: Created, create_tournament: TournamentCreated, daily: Day, decline: Ok,
 *   devices: DeviceList, end_tournament: Ok, export: Exported, guess: Ok, hello: Welcome, history: HistoryPage,
 *   inbox: Waits, join: Ok, join_tournament: Ok, ladder: LadderFound, leaderboard: LeaderboardPage,
 *   leave_tournament: Ok, link: Linked, lobby: LobbyPage, mute: Ok, ping: Ok, players: PlayerPage,
 *   playing: BeingPlayed, profile: Profiled, qr: QrDrawn, queue: Queued, recovery: RecoveryCode, rematch: Rematched,
 *   remove_player: Ok, rename: Renamed, report: Ok, resign: Ok, review: Reviewed, seen: Ok, set_code: Ok, sign_out: Ok,
 *   start_tournament: Ok, stats: Statistics, subscribe: Ok, suggest: Suggested, tournament: TournamentPage,
 *   tournaments: TournamentList, unfinished: MatchPage, unqueue: Ok, unsubscribe: Ok, unwatch: Ok, visible: Ok,
 *   watch: Ok}} Replies
 */
