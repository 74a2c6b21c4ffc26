"""The server's features. Each is one file or folder, with its requests, its SQL and its state."""

from logik_server.cluster.relay import Relay
from logik_server.cluster.sync import ClusterSync
from logik_server.config.options import Options
from logik_server.features.analysis import Analyses
from logik_server.features.bots import Bots
from logik_server.features.chat import Chat
from logik_server.features.feature import Feature
from logik_server.features.history import History
from logik_server.features.invitations import Invitations
from logik_server.features.lobby.lists import Lobby
from logik_server.features.monitoring import Monitoring
from logik_server.features.players import Players
from logik_server.features.playing import Playing
from logik_server.features.queue.pairing import Queue
from logik_server.features.ratings import Ratings
from logik_server.features.rematch import Rematches
from logik_server.features.statistics import Statistics
from logik_server.live.deadlines import Deadlines
from logik_server.live.play_time import PlayTime
from logik_server.live.quotas import Quotas
from logik_server.live.rooms import Rooms
from logik_server.runtime.metrics import Metrics
from logik_server.runtime.tasks import Tasks
from logik_server.store.store import Store


def all_features(
    *,
    options: Options,
    store: Store,
    time: PlayTime,
    rooms: Rooms,
    deadlines: Deadlines,
    relay: Relay,
    cluster: ClusterSync | None,
    tasks: Tasks,
    metrics: Metrics,
) -> list[Feature]:
    """The one list of features. Each is given only what it needs."""
    clock = options.clock
    limits = options.limits
    quotas = Quotas(store, rooms, limits)
    bots = Bots(rooms, time, deadlines, clock, tasks, limits)
    analyses = Analyses(rooms, limits)
    queue = Queue(store, time, rooms, quotas, relay, cluster, tasks, limits)
    return [
        Players(store, rooms),
        Playing(rooms, quotas),
        Invitations(store, time, rooms, quotas, bots, limits),
        queue,
        Lobby(store, time, rooms, queue, relay, clock, tasks),
        Rematches(store, time, rooms, quotas, relay, limits),
        Chat(store, rooms, relay, clock, limits, enabled=options.chat),
        History(store, rooms),
        Ratings(store),
        Statistics(store),
        bots,
        analyses,
        Monitoring(rooms, [bots.worker, analyses.analyst.worker], metrics),
    ]
