"""What a server counts about itself. Counting is plain arithmetic; the Prometheus library is loaded by a scrape."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from logik_server.match.facts import Revealed
from logik_server.match.state import Step

_BOUNDS = 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0


class Histogram:
    def __init__(self) -> None:
        self.counts = [0] * (len(_BOUNDS) + 1)
        self.total = 0.0

    def observe(self, seconds: float) -> None:
        self.counts[bisect_left(_BOUNDS, seconds)] += 1
        self.total += seconds


class Metrics:
    def __init__(self) -> None:
        self.turns = self.matches_started = self.matches_ended = 0
        self.refusals: Counter[str] = Counter()
        self.commit_seconds, self.loop_lag_seconds = Histogram(), Histogram()

    def count(self, step: Step) -> None:
        self.turns += len(step.facts) > 1 and type(step.facts[1]) is Revealed
        self.matches_started += step.before.prompt is None and step.after.prompt is not None
        self.matches_ended += step.before.prompt is not None and step.after.end is not None

    def exposition(self, gauges: Mapping[str, tuple[str, int]]) -> bytes:
        """`gauges` maps names to their descriptions and present values."""
        from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest

        families = list(self._families(gauges))

        class Collected:
            def collect(self) -> list[Any]:
                return families

        registry = CollectorRegistry()
        registry.register(Collected())
        ProcessCollector("logik", registry=registry)
        return generate_latest(registry)

    def _families(self, gauges: Mapping[str, tuple[str, int]]) -> Iterator[Any]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

        for name, (description, value) in gauges.items():
            yield GaugeMetricFamily(f"logik_{name}", description, value)
        yield CounterMetricFamily("logik_turns", "Turns revealed", self.turns)
        yield CounterMetricFamily("logik_matches_started", "Matches whose seats were filled", self.matches_started)
        yield CounterMetricFamily("logik_matches_ended", "Started matches that have ended", self.matches_ended)
        refusals = CounterMetricFamily("logik_refusals", "Requests and connections refused", labels=["code"])
        for code, count in self.refusals.items():
            refusals.add_metric([code], count)
        yield refusals
        for name, description, histogram in (
            ("commit", "Time that a commit takes", self.commit_seconds),
            ("loop_lag", "How late the event loop runs a timer", self.loop_lag_seconds),
        ):
            buckets = list(zip([*map(str, _BOUNDS), "+Inf"], accumulate(histogram.counts), strict=True))
            yield HistogramMetricFamily(f"logik_{name}_seconds", description, buckets, histogram.total)
