import json

import pytest


@pytest.mark.usefixtures("default_server")
async def test_load_checks_hints_and_reports(host, proxy, logik):
    flags = "load", "--players", 6, "--pace", 0, "--duration", 0.5
    honest = await logik(*flags, "--server", host.url, "--json")
    proxy.down = lambda m: [m | {"rows": [row | {"white": 9} for row in m["rows"]]} if m["type"] == "revealed" else m]
    false = await logik(*flags, "--server", proxy.url)
    assert await honest.exit_code() == 0 and await false.exit_code() == 1 and "hint was wrong" in false.out
    report = json.loads(honest.out)
    assert report["turns"] > 0 and report["p50_ms"] <= report["p99_ms"] and report["errors"] == {}
