"""The one error that a peer can cause. Any other exception is a bug."""

from logik_protocol.translation import Parameters, Phrase


class Refusal(Exception):
    """A request that was turned down: a stable `code` for programs and a `message` for people.

    `key` and `parameters` are what the message was made from, if that is known.
    """

    def __init__(self, code: str, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = str(message)
        self.retry_after = retry_after
        self.key: str | None = message.key if isinstance(message, Phrase) else None
        self.parameters: Parameters = message.parameters if isinstance(message, Phrase) else {}
