"""What holds for the whole server. Its URL is where it was last to be found, for the commands that print a link."""

from tzlocal import get_localzone_name

from logik_server.store.database import Transaction


async def url(tx: Transaction) -> str:
    return str((await tx.run("SELECT url FROM site"))[0][0])


async def time_zone(tx: Transaction) -> str:
    return str((await tx.run("SELECT time_zone FROM site"))[0][0])


async def settle_in(tx: Transaction, url: str, time_zone: str | None) -> None:
    """With no time zone chosen it stays as it is, which at first is this machine's."""
    ((kept,),) = await tx.run("SELECT time_zone FROM site")
    time_zone = time_zone or kept or get_localzone_name() or "UTC"
    await tx.run("UPDATE site SET url = ?, time_zone = ?", url.rstrip("/"), time_zone)
