async def test_pages_come_under_a_strict_policy_and_are_revalidated(host):
    for path in "/", "/tv", "/m/abc?from=chat", "/static/main.js", "/static/tables.json":
        status, headers, _ = await host.get(path)
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert (status, headers["Cache-Control"], headers["X-Content-Type-Options"]) == (200, "no-cache", "nosniff")
        assert (await host.get(path, headers=[f"If-None-Match: W/{headers['ETag']}"]))[::2] == (304, b"")
        assert (await host.get(path, headers=['If-None-Match: "older"']))[0] == 200


async def test_nothing_but_the_client_is_served(host):
    for path in "/static/../server.py", "/static/%2e%2e/server.py", "/static/", "/static/game", "/m/", "/m/a/b":
        assert (await host.get(path))[0] == 404


async def test_the_manifest_and_its_icons_are_found_under_a_prefix_from_any_screen(host, gateway, browse):
    tab = await browse(f"{gateway.url}m/nothing")
    await tab.visit("Go to the lobby")
    session = await tab.page.context.new_cdp_session(tab.page)
    found = await session.send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == gateway.url
    width = "async src => { const icon = new Image(); icon.src = src; await icon.decode(); return icon.width }"
    assert [await tab.page.evaluate(width, icon["url"]) for icon in found["manifest"]["icons"]] == [192, 512]
    assert not gateway.strays
