"""What a host can see of the matches: their counts in the metrics, and their starts and ends in the verbose log."""

from logik_server.features.feature import Feature, Services
from logik_server.match.facts import Revealed
from logik_server.match.state import Match, Step
from logik_server.runtime.logs import log


class Monitoring(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._metrics.matches.set_function(lambda: len(self._rooms))
        self._metrics.solver_backlog.set_function(lambda: sum(worker.waiting for worker in services.workers))
        self._rooms.when_committed.append(self._count_turn)
        self._rooms.when_status_changed.append(self._note_status)

    def _count_turn(self, step: Step) -> None:
        # A reveal always follows the guess that completes its turn.
        if len(step.facts) > 1 and isinstance(step.facts[1], Revealed):
            self._metrics.turns.inc()

    def _note_status(self, step: Step) -> None:
        _log(step.after)
        if step.after.prompt:
            self._metrics.matches_started.inc()
        elif step.before.prompt:
            self._metrics.matches_ended.inc()


def _log(match: Match) -> None:
    """A private match is not named, since its id is its key."""
    name = "(private)" if match.setup.private else match.setup.id
    about = name, match.setup.terms.variant, match.setup.terms.mode
    if match.end:
        log.debug("Match %s (%s %s) ended: %s, %s", *about, match.end.outcome, match.end.reason)
    elif match.prompt:
        log.debug("Match %s (%s %s) began", *about)
    else:
        log.debug("Match %s (%s %s) is open", *about)
