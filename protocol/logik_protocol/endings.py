"""Why a tournament ended early, in words, for every client. The browser gets this table from the server."""

from logik_protocol.concepts import TournamentCause
from logik_protocol.translation import N_

EARLY_ENDS: dict[str, str] = {
    TournamentCause.ENDED: N_("The organiser ended it early."),
    TournamentCause.TOO_FEW: N_("It ended early, because fewer than two players were left."),
    TournamentCause.NO_PAIRING: N_("It ended early, because no further round could be paired without a repeat."),
    TournamentCause.LAPSED: N_("Nobody started it in time."),
    TournamentCause.ORGANISER_BANNED: N_("The host removed its organiser."),
}
