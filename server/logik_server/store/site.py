"""What holds for the whole server. Its URL is where it was last to be found, for the commands that print a link."""

from tzlocal import get_localzone_name

from logik_server.store.database import Transaction


async def url(tx: Transaction) -> str:
    return str((await tx.run("SELECT url FROM site"))[0][0])


async def set_url(tx: Transaction, url: str) -> None:
    await tx.run("UPDATE site SET url = ?", url.rstrip("/"))


async def time_zone(tx: Transaction) -> str:
    return str((await tx.run("SELECT time_zone FROM site"))[0][0])


async def set_time_zone(tx: Transaction, chosen: str | None) -> None:
    """With none chosen it stays as it is, which at first is this machine's."""
    ((kept,),) = await tx.run("SELECT time_zone FROM site")
    await tx.run("UPDATE site SET time_zone = ?", chosen or kept or get_localzone_name() or "UTC")
