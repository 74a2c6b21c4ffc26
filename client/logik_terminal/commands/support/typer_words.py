"""Typer's own words, in the player's language. It has no catalogue, so these classes write its help and errors anew.

In English they leave most of it to Typer. It exports neither its contexts nor most of its errors, hence `Any`.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

from logik_console.variables import VariableAwareGroup
from logik_protocol.text import quoted
from logik_protocol.translation import ENGLISH, _, either, language
from logik_terminal.text import wording

_Function = TypeVar("_Function", bound=Callable[..., Any])

_LONGEST_SUMMARY = 200


class _Misuse(typer.TyperException):
    """Its message is translated already."""

    exit_code = 2

    def __init__(self, message: str, ctx: Any) -> None:
        super().__init__(message)
        self.ctx = ctx


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        if language() == ENGLISH:
            super().format_help(ctx, formatter)
        else:
            _write_help(ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if language() == ENGLISH or ctx.allow_extra_args:
            return super().parse_args(ctx, args)
        ctx.allow_extra_args = True
        if extra := super().parse_args(ctx, args):
            raise _Misuse(_("Unexpected {word}.", word=quoted(extra[0], 80)), ctx)
        return []


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        if language() == ENGLISH:
            super().format_help(ctx, formatter)
        else:
            _write_help(ctx, formatter)
            self.format_commands(ctx, formatter)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Each has its whole first sentence, however long a language makes that."""
        for heading, names in self.sections().items():
            rows = [(name, self.commands[name].get_short_help_str(_LONGEST_SUMMARY)) for name in names]
            _write_section(formatter, heading, rows)

    def sections(self) -> dict[str, Sequence[str]]:
        return {_("Commands:"): list(self.commands)}

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        if language() == ENGLISH or args[0] in self.commands:
            return super().resolve_command(ctx, args)
        complaint = _("There is no command {name}.", name=quoted(args[0]))
        raise _Misuse(wording.joined(" ", complaint, _guess(get_close_matches(args[0], self.commands))), ctx)


class Program(Group, VariableAwareGroup):
    """The group of all commands."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        if language() == ENGLISH:
            return super().main(*arguments, **options)
        options["standalone_mode"] = False
        try:
            sys.exit(super().main(*arguments, **options))
        except typer.Abort:
            sys.exit(_("Nothing was done."))
        except typer.TyperException as error:
            print("\n".join(_complaint(error)), file=sys.stderr)
            sys.exit(error.exit_code)


class App(typer.Typer):
    def __init__(self, cls: type[Group] = Group, **options: Any) -> None:
        super().__init__(cls=cls, rich_markup_mode=None, **options)

    def command(
        self, name: str | None = None, *, cls: type[TyperCommand] | None = None, **options: Any
    ) -> Callable[[_Function], _Function]:
        return super().command(name, cls=cls or Command, **options)


def _write_help(ctx: Any, formatter: Any) -> None:
    command = ctx.command
    formatter.write_usage(ctx.command_path, " ".join(command.collect_usage_pieces(ctx)), _("Usage:") + " ")
    command.format_help_text(ctx, formatter)
    arguments = [(each.metavar, each.help or "") for each in command.params if each.param_type_name == "argument"]
    options = [
        (each.get_help_record(ctx)[0], _about_option(each))
        for each in command.params
        if each.param_type_name == "option"
    ]
    options.append((", ".join(ctx.help_option_names), _("Show this message and exit.")))
    _write_section(formatter, _("Arguments:"), arguments)
    _write_section(formatter, _("Options:"), options)


def _write_section(formatter: Any, heading: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        formatter.write_paragraph()
        formatter.write_text(heading)
        with formatter.indentation():
            formatter.write_dl(rows)


def _about_option(option: Any) -> str:
    variable = _("${variable} sets it too.", variable=option.envvar) if option.envvar else ""
    return wording.joined(" ", option.help or "", variable)


def _complaint(error: Any) -> Iterator[str]:
    context = getattr(error, "ctx", None)
    if context and context.command.no_args_is_help and error.message == context.get_help():
        yield error.message
        return
    yield _cause(error)
    if context:
        yield _("For help: {command}", command=context.command_path + " --help")


def _cause(error: Any) -> str:
    if isinstance(error, typer.BadParameter) and error.param:
        return _bad_value(error, error.param)
    if hasattr(error, "possibilities"):
        complaint = _("There is no option {name}.", name=quoted(error.option_name))
        return wording.joined(" ", complaint, _guess(sorted(error.possibilities or ())))
    if hasattr(error, "option_name"):
        return _("{flag} lacks its value, or takes none.", flag=error.option_name)
    return str(error.format_message())


def _bad_value(error: typer.BadParameter, parameter: Any) -> str:
    """The values that Typer checks for a player's command are flags and whole numbers."""
    if parameter.param_type_name == "argument":
        return _("{argument} is missing.", argument=parameter.metavar)
    flag = str(error.param_hint or parameter.opts[0])
    if parameter.is_flag:
        return _("{flag} must be 1 or 0.", flag=flag)
    if parameter.max is not None:
        return _(
            "{flag} must be a whole number from {least} to {most}.", flag=flag, least=parameter.min, most=parameter.max
        )
    if parameter.min is not None:
        return _("{flag} must be a whole number of at least {least}.", flag=flag, least=parameter.min)
    return _("{flag} must be a whole number.", flag=flag)


def _guess(names: list[str]) -> str:
    return _("Did you mean {name}?", name=either(names)) if names else ""
