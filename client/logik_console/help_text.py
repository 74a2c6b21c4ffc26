"""The help of a command."""

from logik_protocol.translation import ngettext


def with_examples(description: str, *examples: str) -> str:
    """The examples are commands, which are neither translated nor wrapped."""
    heading = ngettext("Example:", "Examples:", len(examples))
    return "\n".join([description, "", "\b", heading, *(f"  {example}" for example in examples)])
