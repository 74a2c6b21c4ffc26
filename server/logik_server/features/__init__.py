"""The server's features. Each is one file or folder, with its requests, its SQL and its state."""

from logik_server.features.alone.daily import DailyCodes
from logik_server.features.alone.ladder import Ladders
from logik_server.features.analysis.analyses import Analyses
from logik_server.features.blocks import Blocks
from logik_server.features.bots import Bots
from logik_server.features.chat.chat import Chat
from logik_server.features.claims import Claims
from logik_server.features.devices.devices import Devices
from logik_server.features.feature import Feature, Services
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


def all_features(services: Services) -> list[Feature]:
    bots = Bots(services)
    analyses = Analyses(services)
    queue = Queue(services)
    blocks = Blocks(services)
    rematches = Rematches(services)
    rounds = Rounds(services)
    lobby = Lobby(services, queue, blocks)
    announcements = Announcements(services)
    chat = Chat(services, blocks)
    return [
        Players(services, announcements, blocks),
        Devices(services),
        Playing(services),
        Invitations(services, bots),
        queue,
        lobby,
        rematches,
        Inbox(services, rematches),
        InboxNotifier(services, blocks),
        Attention(services),
        Subscriptions(services),
        Pushes(services),
        blocks,
        Claims(services),
        chat,
        Reports(services, chat),
        announcements,
        History(services),
        Ratings(services),
        Statistics(services),
        Profiles(services, analyses),
        Ladders(services),
        DailyCodes(services, analyses.analyst),
        TournamentTables(services),
        TournamentEntries(services),
        Organising(services, rounds, lobby),
        rounds,
        QrCodes(services),
        bots,
        analyses,
        Monitoring(services),
    ]
