"""The server's features. Each is one file or folder, with its requests, its SQL and its state."""

from logik_server.cluster.following import Following
from logik_server.cluster.relay import Relay
from logik_server.cluster.sync import RoomSync
from logik_server.config.options import Options
from logik_server.features.alone.daily import DailyCodes
from logik_server.features.alone.ladder import Ladders
from logik_server.features.alone.progress import ProgressReports
from logik_server.features.analysis.analyses import Analyses
from logik_server.features.blocks import Blocks
from logik_server.features.bots import Bots
from logik_server.features.chat.chat import Chat
from logik_server.features.claims import Claims
from logik_server.features.devices.arrivals import Arrivals
from logik_server.features.devices.devices import Devices
from logik_server.features.feature import Feature
from logik_server.features.history import History
from logik_server.features.hosting.announcements import Announcements
from logik_server.features.hosting.reports import Reports
from logik_server.features.inbox.attention import Attention
from logik_server.features.inbox.inbox import Inbox
from logik_server.features.inbox.news import InboxNotifier
from logik_server.features.invitations import Invitations
from logik_server.features.lobby.lists import Lobby
from logik_server.features.monitoring import Monitoring
from logik_server.features.players import Players
from logik_server.features.playing import Playing
from logik_server.features.profiles import Profiles
from logik_server.features.push.pushes import Pushes
from logik_server.features.push.subscriptions import Subscriptions
from logik_server.features.qr_codes import QrCodes
from logik_server.features.queue.pairing import Queue
from logik_server.features.ratings import Ratings
from logik_server.features.rematch import Rematches
from logik_server.features.statistics import Statistics
from logik_server.features.tournaments.entering import TournamentEntries
from logik_server.features.tournaments.following import TournamentTables
from logik_server.features.tournaments.organising import Organising
from logik_server.features.tournaments.rounds import Rounds
from logik_server.live.budgets import Budgets
from logik_server.live.connections import Connections
from logik_server.live.deadlines import Deadlines
from logik_server.live.merger import Merger
from logik_server.live.play_time import PlayTime
from logik_server.live.quotas import Quotas
from logik_server.live.rooms import Rooms
from logik_server.runtime.metrics import Metrics
from logik_server.runtime.tasks import Tasks
from logik_server.store.store import Store


def all_features(
    *,
    options: Options,
    budgets: Budgets,
    store: Store,
    time: PlayTime,
    rooms: Rooms,
    connections: Connections,
    deadlines: Deadlines,
    relay: Relay,
    following: Following,
    sync: RoomSync,
    merger: Merger,
    tasks: Tasks,
    metrics: Metrics,
) -> list[Feature]:
    """The one list of features. Each is given only what it needs."""
    clock = options.clock
    limits = options.limits
    quotas = Quotas(store, rooms, limits)
    bots = Bots(rooms, time, deadlines, clock, tasks, limits)
    analyses = Analyses(rooms, limits)
    queue = Queue(store, time, rooms, connections, quotas, relay, clock, tasks, limits)
    blocks = Blocks(store, rooms, connections, limits)
    rematches = Rematches(store, time, rooms, connections, quotas, relay, limits)
    tournaments = TournamentTables(store, relay, following, merger, clock, limits)
    rounds = Rounds(store, time, rooms, budgets, limits)
    lobby = Lobby(store, time, rooms, queue, blocks, relay, merger)
    tournaments.when_listed_changed.append(lobby.changed)
    arrivals = Arrivals(store, budgets, relay, clock, tasks, limits)
    subscriptions = Subscriptions(store, options.push_services)
    announcements = Announcements(store)
    chat = Chat(store, rooms, blocks, relay, sync, clock, limits, enabled=options.chat)
    return [
        Players(store, rooms, connections, arrivals, announcements, relay, following, clock),
        Devices(store, connections, relay),
        Playing(rooms, quotas),
        Invitations(store, time, rooms, connections, quotas, bots, limits),
        queue,
        lobby,
        rematches,
        Inbox(store, time, rooms, rematches, limits),
        InboxNotifier(store, rooms, connections, blocks, relay),
        Attention(store, rooms, connections, relay, following),
        subscriptions,
        Pushes(store, time, rooms, connections, deadlines, subscriptions, clock),
        blocks,
        Claims(store, time, rooms, connections),
        chat,
        Reports(store, rooms, chat, metrics),
        announcements,
        History(store, rooms),
        Ratings(store),
        Statistics(store),
        Profiles(store, connections, ProgressReports(store, analyses, tasks)),
        Ladders(store),
        DailyCodes(store, rooms, analyses.analyst),
        tournaments,
        TournamentEntries(store, tournaments, limits),
        Organising(store, rooms, connections, deadlines, rounds, tournaments, tasks, limits),
        QrCodes(),
        bots,
        analyses,
        Monitoring(rooms, [bots.worker, analyses.analyst.worker, rounds.worker], metrics),
    ]
