"""`logik players reports`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

from typer import Option

from logik_console.help_text import with_examples
from logik_console.output import Json, Page, print_json, print_lines, tagged_name
from logik_console.pasteable import command
from logik_console.running import run
from logik_server.commands.database import Db, administered, local_time, print_page

if TYPE_CHECKING:
    from logik_server.features.hosting.reports import Report

HELP = with_examples("Read reports, or close them.", "logik players reports", "logik players reports --close 7")


def reports(
    close: Annotated[
        list[int] | None, Option(ge=1, le=2**53, metavar="N", description="Close this one. Repeatable.")
    ] = None,
    with_closed: Annotated[bool, Option("--all", description="List the closed ones too.")] = False,
    db: Db = None,
    page: Page = 1,
    json: Json = False,
) -> None:
    with administered(db) as admin:
        if close:
            run(admin.close_reports(close))
            print_lines(f"Report {number} is closed." for number in dict.fromkeys(close))
            return
        found, more = run(admin.reports(page, with_closed=with_closed))
    if json:
        listed = [each._asdict() | {"chat": [line._asdict() for line in each.chat]} for each in found]
        print_json({"reports": listed, "more": more})
        return
    database = ["--db", admin.shown] if db else []
    lines = [line for report in found for line in (*_evidence(report), *_answers(report, database), "")]
    print_page(lines, page, more, "There are no reports." if with_closed else "There are no open reports.")


def _evidence(report: "Report") -> Iterator[str]:
    """Players' words are indented, so that none can pass for a line of ours."""
    closed = f", closed {local_time(report.closed_at)}" if report.closed_at else ""
    yield f"Report {report.number}, made {local_time(report.created_at)}{closed}"
    yield f"  From:  {tagged_name(report.reporter)}"
    if report.player:
        then = "" if report.name == report.player.name else f", who was then called {report.name}"
        yield f"  About: {tagged_name(report.player)}{then}"
    if report.text:
        yield f"  Why:   {report.text}"
    if report.match:
        yield f"  Match: {report.match}{'' if report.chat else ', with no chat'}"
    for (speaker, text), alike in groupby(report.chat):
        count = len(list(alike))
        yield f"    {f'{count} times, ' if count > 1 else ''}{tagged_name(speaker)}: {text}"


def _answers(report: "Report", database: Sequence[str]) -> Iterator[str]:
    if report.closed_at:
        return
    tag = report.player.tag if report.player else "TAG"
    yield "To answer it, or to close it:"
    for words in ["mute", tag], ["rename", tag, "Player"], ["ban", tag], ["reports", "--close", str(report.number)]:
        yield f"  {command('players', *words, *database)}"
