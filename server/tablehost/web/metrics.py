"""`/metrics`, for Prometheus, behind the host key. Each process reports its own."""

from collections import Counter
from collections.abc import Iterator

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from tablehost.tables.registry import Registry
from tablehost.web.site import require_host, site_of

TALLY: Counter[str] = Counter()
"""Commands by outcome. A plain counter, because a labelled metric takes a lock for every command."""


class _Readings(Collector):
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def collect(self) -> Iterator[Metric]:
        tables = self._registry.open.values()
        yield GaugeMetricFamily("tablehost_open_tables", "Tables in memory", len(tables))
        yield GaugeMetricFamily(
            "tablehost_sockets", "Connected sockets", sum(len(t.room.seats) for t in tables)
        )
        commands = CounterMetricFamily(
            "tablehost_commands", "Commands, by `ok` or refusal code", labels=["outcome"]
        )
        for outcome, count in TALLY.items():
            commands.add_metric([outcome], count)
        yield commands


async def metrics(request: Request) -> Response:
    await require_host(request)
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Readings(site_of(request).registry))
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def routes() -> list[BaseRoute]:
    return [Route("/metrics", metrics)]
