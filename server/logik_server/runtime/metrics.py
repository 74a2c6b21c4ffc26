"""What a server counts about itself, for Prometheus."""

from functools import partial

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)

_BUCKETS = 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0

disable_created_metrics()  # type: ignore[no-untyped-call]


class Metrics:
    """Each server has a registry of its own, since one process may run several."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector("logik", registry=self.registry)
        gauge = partial(Gauge, namespace="logik", registry=self.registry)
        counter = partial(Counter, namespace="logik", registry=self.registry)
        histogram = partial(Histogram, namespace="logik", registry=self.registry, buckets=_BUCKETS)
        self.connections = gauge("connections", "Open websockets")
        self.matches = gauge("matches", "Matches in memory")
        self.solver_backlog = gauge("solver_backlog", "Jobs for the solver")
        self.turns = counter("turns", "Turns revealed")
        self.matches_started = counter("matches_started", "Matches whose seats were filled")
        self.matches_ended = counter("matches_ended", "Started matches that have ended")
        self.reports = counter("reports", "Reports that players have made to the host")
        self.refusals = counter("refusals", "Requests and connections refused", ["code"])
        self.commit_seconds = histogram("commit_seconds", "Time that a commit takes")
        self.loop_lag_seconds = histogram("loop_lag_seconds", "How late the event loop runs a timer")

    def exposition(self) -> bytes:
        return generate_latest(self.registry)
