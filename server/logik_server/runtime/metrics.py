"""What a server counts about itself, for Prometheus."""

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
        self.connections = self._gauge("connections", "Open websockets")
        self.matches = self._gauge("matches", "Matches in memory")
        self.solver_backlog = self._gauge("solver_backlog", "Jobs for the solver")
        self.turns = self._counter("turns", "Turns revealed")
        self.matches_started = self._counter("matches_started", "Matches whose seats were filled")
        self.matches_ended = self._counter("matches_ended", "Started matches that have ended")
        self.reports = self._counter("reports", "Reports that players have made to the host")
        self.refusals = self._counter("refusals", "Requests and connections refused", "code")
        self.commit_seconds = self._histogram("commit_seconds", "Time that a commit takes")
        self.loop_lag_seconds = self._histogram("loop_lag_seconds", "How late the event loop runs a timer")

    def exposition(self) -> bytes:
        return generate_latest(self.registry)

    def _gauge(self, name: str, description: str) -> Gauge:
        return Gauge(name, description, namespace="logik", registry=self.registry)

    def _counter(self, name: str, description: str, *labels: str) -> Counter:
        return Counter(name, description, labels, namespace="logik", registry=self.registry)

    def _histogram(self, name: str, description: str) -> Histogram:
        return Histogram(name, description, namespace="logik", registry=self.registry, buckets=_BUCKETS)
