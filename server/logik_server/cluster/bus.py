"""Carries messages straight to another node. They may be lost, so nothing that is stored depends on them."""

from collections.abc import Callable


class Bus:
    """This one reaches nobody, which is right for a single node. No call waits or fails."""

    def start(self, namespace: str, node: str, hear: Callable[[bytes], object]) -> None:
        pass

    def publish(self, node: str, message: bytes) -> None:
        pass

    async def close(self) -> None:
        pass
