"""`logik` and its two groups. A module adds its commands to them as it is imported."""

from collections.abc import Callable
from functools import wraps
from inspect import iscoroutinefunction
from typing import Any, TypeVar

from typer import Typer

from logik_console.help_text import with_examples
from logik_terminal.commands.support import connecting

Command = TypeVar("Command", bound=Callable[..., Any])


class Group(Typer):
    def add(self, description: str, *examples: str, **settings: Any) -> Callable[[Command], Command]:
        """Like `command`, but with examples in the help, and for a coroutine function too."""

        def register(command: Command) -> Command:
            @wraps(command)
            def run(**options: object) -> None:
                connecting.run(command(**options))

            described = self.command(description=with_examples(description, *examples), **settings)
            described(run if iscoroutinefunction(command) else command)
            return command

        return register


logik = Group(rich_markup_mode=None, add_completion=False, pretty_exceptions_enable=False)
identity = Group()
tournament = Group(no_args_is_help=True)
