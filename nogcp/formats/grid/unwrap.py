"""Taking the wrapping off a grid: Markdown, lists and arrays, quotes, emoji and spoilers."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from nogcp.formats.grid.table import EMOJI_STYLE, SQUARES
from nogcp.formats.source import LineError, NumberedLines, as_typed
from nogcp.model.errors import InputError, quote
from nogcp.model.limits import MAX_SIDE

#: An empty cell that is known to be a cell, unlike those that a spreadsheet adds.
EMPTY = "\u2423"
COMMENT_SIGNS = ("#", "%")

_DIGIT_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
_NAMES = {
    **{name: str(digit) for digit, name in enumerate(_DIGIT_NAMES)},
    **dict.fromkeys(["bomb", "boom", "collision", "\U0001f4a3", "\U0001f4a5"], "*"),
    **dict.fromkeys(["triangular_flag_on_post", "triangular_flag", "\U0001f6a9"], "f"),
    **dict.fromkeys(["question", "grey_question", "\u2753", "\u2754"], "?"),
    "white_large_square": "\u2b1c",
    "black_large_square": "\u2b1b",
    "blue_square": "\U0001f7e6",
}
_CONSTANTS = {
    "true": "*",
    "false": ".",
    **dict.fromkeys(["nan", "none", "null", "<na>", "--"], "?"),
}
_EMOJI = re.compile(
    rf":([a-z_]{{3,40}}):|([0-9])\u20e3|([{SQUARES}\u2600-\u27bf\U0001f300-\U0001faff])"
)
_BORDER = re.compile(r"\s*(?:\+[-=+]*[-=]\+|[\u250c-\u254b\u2552-\u256c][\u2500-\u257f]+)\s*")
_UPRIGHTS = str.maketrans("\u2502\u2503\u2551", "|||")
_BRACKETED_ROW = re.compile(r"(?:\s*\[[^\[\],]{0,3}\]){2,}\s*")
_EMPHASIS = re.compile(r"(\*\*?|__?|`)([^*_`]+|\*)\1")
_SPOILER = re.compile(r"\|\|[^|]+\|\|")
_TABLE_ROW = re.compile(r"\s*\|(.*)\|\s*")
_TABLE_RULE = re.compile(r"[-:|\s]*-[-:|\s]*")
_FRAMED_ROW = re.compile(r"\s*(\w{0,3})\s*\|([^|]+)\|?\s*")
_FRAME_RULE = re.compile(r"\s*[-=+|]*[-=][+|][-=+|]*\s*")
_QUOTED_ROW = re.compile(r"""[\s\[(]*(["'])([^"',;]+)\1[\s,\])]*""")
_LIST_BEGINS = re.compile(r"\s*(?:\w+\s*=\s*)?(?:[\w.]+\()?\[")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_AROUND_LISTS = re.compile(r"(?:[\s,;\[\])]|dtype=[\w.<'\"]+)*")
_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,]+)""")


def as_text(rows: object) -> str:
    """An array, or a list of rows, as the nested list that stands for it."""
    shape = getattr(rows, "shape", ())
    if isinstance(rows, Iterable) and max(shape, default=0) <= MAX_SIDE + 1:
        listed = list(islice(getattr(rows, "values", rows) if shape else rows, MAX_SIDE + 2))
        if listed and all(isinstance(row, Iterable) for row in listed):
            return "\n".join(
                str([str(cell) for cell in islice(row, MAX_SIDE + 2)]) for row in listed
            )
    raise InputError(f"expected text, or up to {MAX_SIDE:,} rows of cells, not {quote(rows)}")


def unwrapped(lines: NumberedLines) -> NumberedLines:
    """The same lines as a plain grid would have them. A plain grid's come back as they are."""
    if all(line.startswith(">") for _, line in lines if line.strip()):
        lines = [(number, re.sub("^> ?", "", line)) for number, line in lines]
    lines = [(number, _without_emoji(line)) for number, line in lines]
    for unwrap in (_framed, _table, _bracketed, _lists):
        if (rows := unwrap(lines)) is not None:
            return rows
    return [(n, found[2] if (found := _QUOTED_ROW.fullmatch(line)) else line) for n, line in lines]


def with_spaces_as_cells(lines: NumberedLines) -> NumberedLines:
    """The rows with commas between their cells, which are every character or every other one."""
    rows = {n: text for n, text in lines if text and not re.match(r"\s*[#%]\s*[a-z]{3}", text)}
    if not rows or any(re.search(r"[,;\t|]", text) for text in rows.values()):
        return lines
    places = {place % 2 for text in rows.values() for place in marked_places(text)}
    columns = slice(places.pop(), None, 2) if len(places) == 1 else slice(None)
    width = max(map(len, rows.values()))
    return _with_cells(lines, {n: text.ljust(width)[columns] for n, text in rows.items()})


def marked_places(text: str) -> list[int]:
    return [place for place, mark in enumerate(text) if mark != " "]


def _without_emoji(line: str) -> str:
    if line.lstrip().startswith(COMMENT_SIGNS) and "symbols:" in line:
        return line
    line = line.replace(EMOJI_STYLE, "")
    has_spoilers = _SPOILER.search(line) and "|" not in line.replace("||", "")
    if has_spoilers and not line.lstrip().startswith("|||"):
        line = re.sub(r"\|\||`", " ", line)
    if line.isascii() and ":" not in line:
        return line
    gap = " " if has_spoilers or ":" in line else ""

    def mark(found: re.Match[str]) -> str:
        return gap + _NAMES.get(found[1] or found[3], found[2] or found[0]) + gap

    return _EMOJI.sub(mark, line.lower())


def _joined(cells: Iterable[str]) -> str:
    return ",".join(cell or EMPTY for cell in cells)


def _with_cells(lines: NumberedLines, rows: Mapping[int, Iterable[str]]) -> NumberedLines:
    """The lines, with these cells in place of those whose numbers they have."""
    return [(n, _joined(map(str.strip, rows[n])) if n in rows else line) for n, line in lines]


def _framed(lines: NumberedLines) -> NumberedLines | None:
    """A frame with labels above and beside it, as console games print one. The labels stay."""
    lines = [(number, line) for number, line in lines if not _FRAME_RULE.fullmatch(line)]
    found = {number: _FRAMED_ROW.fullmatch(line) for number, line in lines if "|" in line}
    parts = {number: each.groups() for number, each in found.items() if each}
    if len(parts) < max(len(found), 2):
        return None
    (corner, head), *others = parts.values()
    if corner or not head.replace(" ", "").isalnum() or not all(label for label, _ in others):
        return None
    cut = str.split if " " in head.strip() else _characters_under(head)
    rows = {n: " ".join([label, *cut(cells)]) for n, (label, cells) in parts.items()}
    return [(number, rows.get(number, line).strip()) for number, line in lines]


def _characters_under(head: str) -> Callable[[str], list[str]]:
    """A space is a cell only where it has a label above it."""
    labelled = marked_places(head)
    return lambda cells: [
        mark.strip() or EMPTY for at, mark in enumerate(cells) if mark.strip() or at in labelled
    ]


def _table(lines: NumberedLines) -> NumberedLines | None:
    """A Markdown table, whose head is a row like any other unless it is empty, or a boxed grid."""
    lines = [(n, line.translate(_UPRIGHTS)) for n, line in lines if not _BORDER.fullmatch(line)]
    piped = {number: line for number, line in lines if "|" in line}
    second = next(islice(piped, 1, None), 0)
    has_rule = second and _TABLE_RULE.fullmatch(piped[second])
    if all(map(_TABLE_ROW.fullmatch, piped.values())):
        piped = {number: line.strip()[1:-1] for number, line in piped.items()}
    elif not (has_rule and re.search(r"-\s*:?\|", piped[second]) and _is_all_single(piped, second)):
        return None
    cells = {number: list(map(_table_cell, line.split("|"))) for number, line in piped.items()}
    if has_rule:
        if set(cells.pop(second)) == {"-"} and any("-" in row for row in cells.values()):
            raise LineError(
                second, "these dashes may be cells or the table's rule; write it as ---"
            )
        head = next(iter(cells))
        if not any(cells[head]) and all(all(row) for n, row in cells.items() if n != head):
            del cells[head]
    kept = ((n, line) for n, line in lines if n in cells or n not in piped)
    rows = [(n, _table_row(cells[n]) if n in cells else line) for n, line in kept]
    return rows if cells else None


def _is_all_single(piped: dict[int, str], rule: int) -> bool:
    """Whether bars stand between all the cells, and not just before the rows' counts."""
    cells = (cell for n, line in piped.items() if n != rule for cell in line.split("|"))
    return all(len(_table_cell(cell)) < 2 for cell in cells) and piped[rule].count("|") > 1


def _table_cell(text: str) -> str:
    text = text.strip().replace("\\", "")
    return found[2] if (found := _EMPHASIS.fullmatch(text)) else text


def _table_row(cells: list[str]) -> str:
    return _joined(cells) if len(cells) > 1 else cells[0]


def _bracketed(lines: NumberedLines) -> NumberedLines | None:
    """Each cell in brackets of its own, as games for the console print them."""
    rows = {n: _INNER_LIST.findall(line) for n, line in lines if _BRACKETED_ROW.fullmatch(line)}
    if not rows or any("[" in line for n, line in lines if n not in rows):
        return None
    return _with_cells(lines, rows)


def _lists(lines: NumberedLines) -> NumberedLines | None:
    """Nested lists, an array as NumPy prints it, or one list of rows in quotes."""
    top = next((at for at, (_, line) in enumerate(lines) if _LIST_BEGINS.match(line)), None)
    if top is None:
        return None
    text = "\n".join(line for _, line in lines[top:])
    text = text[text.index("[") :]
    if not _AROUND_LISTS.fullmatch(_INNER_LIST.sub("", text)):
        return None
    rows, number, place = [], lines[top][0], 0
    for found in _INNER_LIST.finditer(text):
        number, place = number + text.count("\n", place, found.start()), found.start()
        rows.append((number, [_item(*parts) for parts in _ITEM.findall(found[1])]))
    if len(rows) == 1 and text.count("[") == 1 and re.match(r"\[\s*[\"']", text):
        return lines[:top] + [(number, row) for row in rows[0][1]]
    return lines[:top] + [(number, _joined(items)) for number, items in rows]


def _item(double_quoted: str, quoted: str, bare: str) -> str:
    item = (double_quoted or quoted).strip() or as_typed(re.sub(r"(?<=[0-9])\.(?=$|e)", "", bare))
    return _CONSTANTS.get(item.lower(), item)
