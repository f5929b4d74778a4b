"""Results to standard output or a file; messages and progress to standard error."""

import csv
import errno
import json
import os
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

from nogcp.batch.files import (
    protecting,
    real_path,
    refuse_input,
    remove_abandoned_drafts,
    replacing,
)
from nogcp.formats.folders import files_to_read, is_folder
from nogcp.formats.native.cells import csv_line
from nogcp.model.errors import InputError
from nogcp.model.text import printable

if TYPE_CHECKING:
    from rich.text import Text

    from nogcp.analysis.explanation import Explanation
    from nogcp.analysis.probability import Probability

Paged = TypeVar("Paged", bound="Explanation | Probability")

_PROMISED_BY_ENDING = {
    **{
        f".{kind}": kind for kind in ("csv", "json", "html", "parquet", "tsv", "xlsx", "pdf", "png")
    },
    ".jsonl": "json",
}
_PARQUET_ENDINGS = (".parquet", ".pq")
#: The options, of any command, that name files.
_NAME_AN_INPUT, _LIST_INPUTS = ("like",), ("files", "rules", "exclude")
_NAME_AN_OUTPUT = ("certificates", "out", "html", "plot")
ROWS_PER_TABLE = 200
SECONDS_PER_REDRAW = 0.1


def say(message: str, more_lines: Iterable[str] = ()) -> None:
    print(f"nogcp: {printable(message)}", *map(printable, more_lines), sep="\n", file=sys.stderr)


def no_effect(options: Mapping[str, object], where: str) -> None:
    """Warn of each of these options that was given."""
    for flag in (flag for flag, value in options.items() if value):
        say(f"warning: {flag} has no effect on {where}")


def on_terminal(out: Path | None) -> bool:
    return out is None and sys.stdout.isatty()


@contextmanager
def destination(out: Path | None, content: str, json_by: str = "") -> Iterator[BinaryIO]:
    """Standard output, or a file that replaces `out` once it is complete. `content` is the kind of
    file that it gets, such as `csv`, and `json_by` is the option that would make it JSON."""
    if out is None or str(out) == "-":
        yield sys.stdout.buffer
        return
    check_output(out, content, json_by)
    remove_abandoned_drafts(out)
    with replacing(out) as stream:
        yield stream


def is_closed_pipe(error: OSError) -> bool:
    """On Windows it shows as an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")


def check_output(out: Path, content: str, json_by: str = "") -> None:
    promised = _PROMISED_BY_ENDING.get(out.suffix.lower(), content)
    if promised != content:
        advice = f"; give {json_by} for that" if json_by and promised == "json" else ""
        say(f"warning: {out} will hold {content}, which is not what its name says{advice}")


@contextmanager
def guarding_inputs(options: Mapping[str, Any]) -> Iterator[None]:
    """The one check that a command writes over nothing that it reads, and no file twice."""
    read = [options.get(key) for key in _NAME_AN_INPUT]
    read += [name for key in _LIST_INPUTS for name in options.get(key) or ()]
    with protecting(status for name in read if name for status in _statuses(str(name))):
        written: dict[Path, str] = {}
        for key in filter(options.get, _NAME_AN_OUTPUT):
            refuse_input(options[key])
            if (other := written.setdefault(real_path(options[key]), key)) != key:
                raise InputError(f"--{key} and --{other} name the same file")
        yield


def _statuses(name: str) -> Iterator[os.stat_result]:
    with suppress(OSError, ValueError):  # A code or a missing file has none.
        yield os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
        for part in files_to_read(name) if is_folder(name) else ():
            yield from _statuses(str(part))


def write_table(
    out: Path | None,
    names: Sequence[str],
    rows: Iterable[Sequence[object]],
    as_json: bool = False,
    on_screen: Collection[str] | None = None,
) -> None:
    """As JSON if asked, as Parquet if the file's ending says so, and otherwise as CSV. A terminal
    gets formatted tables, of the columns `on_screen`."""
    rows, is_parquet = iter(rows), out is not None and out.suffix.lower() in _PARQUET_ENDINGS
    content = "json" if as_json else "parquet" if is_parquet else "csv"
    with destination(out, content, "--json") as stream:
        if as_json:
            from nogcp.formats.native.record import json_line

            stream.writelines(json_line(dict(zip(names, row, strict=True))) for row in rows)
        elif is_parquet:
            from nogcp.formats.native.parquet import write_rows

            write_rows(stream, names, rows)
        elif on_terminal(out):
            places = [place for place, name in enumerate(names) if name in (on_screen or names)]
            while page := [[row[p] for p in places] for row in islice(rows, ROWS_PER_TABLE)]:
                _print_table([names[place] for place in places], list(page))
        else:
            first = list(islice(rows, 1))  # If the input is bad, print no header.
            stream.writelines(csv_line(row).encode() for row in chain([names], first, rows))


def write_objects(out: Path | None, objects: Iterable[object]) -> None:
    """One line of JSON for each."""
    from nogcp.formats.native.record import json_line

    with destination(out, "json") as stream:
        stream.writelines(map(json_line, objects))


def write_text(stream: BinaryIO, lines: Iterable["Text"], out: Path | None) -> None:
    """In colour on a terminal, and plain elsewhere."""
    if not on_terminal(out):
        stream.writelines(f"{line.plain}\n".encode() for line in lines)
        return
    from rich.console import Console

    console = Console()
    for line in lines:
        console.print(line, soft_wrap=bool(line.no_wrap))


def with_page(results: Iterable[Paged], html: Path | None) -> Iterator[Paged]:
    """The results. With `html`, their page is written first, so a closed pipe cannot lose it."""
    if html is not None:
        from nogcp.render.pages import to_html

        with destination(html, "html") as stream:
            results = list(results)
            stream.write(to_html(results).encode(errors="replace"))
    yield from results


def print_stored_table(path: Path, as_json: bool = False) -> None:
    """A small CSV file of a run: as it is when piped, or formatted, or as JSON objects."""
    text = path.read_text(encoding="utf-8")
    names, *cells = csv.reader(text.splitlines())
    rows: list[Sequence[object]] = [[_typed(cell) for cell in row] for row in cells]
    if as_json:
        print(*(json.dumps(dict(zip(names, row, strict=True))) for row in rows), sep="\n")
    elif on_terminal(None):
        _print_table(names, rows)
    else:
        sys.stdout.write(text)


def _typed(cell: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(cell)
    return cell or None


def _print_table(names: Sequence[str], rows: list[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for place, name in enumerate(names):
        is_text = any(isinstance(row[place], str) for row in rows)
        table.add_column(name, justify="left" if is_text else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_shown(cell)) for cell in row))
    Console().print(table)


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.4f}"
    return "" if cell is None else printable(str(cell))


@contextmanager
def progress_bar(label: str, wanted: bool = True) -> Iterator[Callable[[int, int | None], None]]:
    """A callback that draws a bar, if standard error is a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    # It is drawn by the callback and not by a thread, which would make forking workers unsafe.
    bar = progress.Progress(
        *progress.Progress.get_default_columns(),
        progress.MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task, drawn = bar.add_task(label, total=None), 0.0

    def update(done: int, total: int | None) -> None:
        nonlocal drawn
        if time.monotonic() - drawn > SECONDS_PER_REDRAW:
            drawn = time.monotonic()
            bar.update(task, completed=done, total=total, refresh=True)

    with bar:
        yield update
