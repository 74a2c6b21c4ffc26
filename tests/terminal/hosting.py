"""What a test does, and reads, as the host."""

from logik_server.admin import Admin


async def announce(host, text, seconds=900):
    await Admin(host.db, host.clock).announce(text, seconds)
    await host.clock.advance(1)


async def reports(host):
    """Newest first: whom each is about, its reason, and the chat that it keeps."""
    found = (await Admin(host.db).reports()).entries
    return [(each.player and each.player.name, each.text, [line.text for line in each.chat]) for each in found]
