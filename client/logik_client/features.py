"""What a request needs of a server, so that an older one is answered for in a plain sentence."""

from collections.abc import Collection, Iterator

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.translation import N_, translate

_LACKING = {
    "banks": N_("This server's Logik is too old for time banks. Choose a clock for each move."),
    "blocks": N_("This server's Logik is too old to block players."),
    "challenges": N_("This server's Logik is too old for challenges. Send an invitation's link instead."),
    "claims": N_("This server's Logik is too old for a win to be claimed."),
    "coach": N_("This server's Logik is too old to have a coach."),
    "history_filters": N_("This server's Logik is too old to filter a history."),
    "inbox": N_("This server's Logik is too old to have an inbox."),
    "profiles": N_("This server's Logik is too old to look players up."),
    "tournaments": N_("This server's Logik is too old for tournaments."),
}

_BY_REQUEST: dict[type[requests.Request], str] = {
    requests.Block: "blocks",
    requests.Blocked: "blocks",
    requests.Claim: "claims",
    requests.CreateTournament: "tournaments",
    requests.Decline: "challenges",
    requests.FindPlayers: "profiles",
    requests.Inbox: "inbox",
    requests.Profile: "profiles",
    requests.Review: "coach",
    requests.Suggest: "coach",
    requests.Tournament: "tournaments",
    requests.Tournaments: "tournaments",
}


def check_supported(request: requests.Request, features: Collection[str]) -> None:
    """Refuses with `unsupported`."""
    for feature in _needed_by(request):
        if feature not in features:
            raise Refusal("unsupported", translate(_LACKING[feature]))


def _needed_by(request: requests.Request) -> Iterator[str]:
    if type(request) in _BY_REQUEST:
        yield _BY_REQUEST[type(request)]
    settings = request.settings if isinstance(request, requests.Create | requests.Queue) else None
    if settings and (settings.bank is not None or settings.increment is not None):
        yield "banks"
    if isinstance(request, requests.Create) and request.coach:
        yield "coach"
    if isinstance(request, requests.Create) and (request.opponent is not None or request.rated):
        yield "challenges"
    if isinstance(request, requests.History) and {request.opponent, request.since, request.until} != {None}:
        yield "history_filters"
