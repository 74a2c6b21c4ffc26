"""Where the server was last to be found, for the host's commands that print a link."""

from logik_server.store.database import Transaction


async def url(tx: Transaction) -> str:
    return str((await tx.run("SELECT url FROM site"))[0][0])


async def set_url(tx: Transaction, url: str) -> None:
    await tx.run("UPDATE site SET url = ?", url.rstrip("/"))
