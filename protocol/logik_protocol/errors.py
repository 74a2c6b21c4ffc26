"""The one error that a peer can cause. Any other exception is a bug."""


class Refusal(Exception):
    """A request that was turned down: a stable `code` for programs and a `message` for people."""

    def __init__(self, code: str, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after = retry_after
