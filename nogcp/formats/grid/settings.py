"""What is said of a grid, by options such as `--symbols` or comments such as `# grid: hex`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from nogcp.formats.grid.table import EMOJI_STYLE, ROLES, SIZED, Symbols
from nogcp.formats.headers import declared
from nogcp.formats.source import Source, as_typed, plain
from nogcp.model.errors import InputError, quote
from nogcp.model.wording import option, options

SIZE_COMMENT = "size line: yes"
_DOTS_COMMENT = re.compile(r"dots:\s*(undecided|safe|zero)")
_SYMBOLS_COMMENT = re.compile(r"symbols:\s*([a-z]+=[^\s;]*(?:\s*,\s*[a-z]+=[^\s;]*)*)")

GivenSymbols = str | Mapping[str, object]


class GridSettings(NamedTuple):
    dots: str | None
    symbols: Symbols
    framing: str | None
    #: What the file's headers say, by the record's keys.
    declared: dict[str, Any]
    #: Whether an option gives the total.
    has_total: bool
    #: Whether it has the comments that the writer leaves, so that its files are never ambiguous.
    is_our_own: bool


def settings_of(source: Source, framing: str | None, comments: str) -> GridSettings:
    """An option overrides a comment."""
    dots, symbols = _DOTS_COMMENT.search(comments), _SYMBOLS_COMMENT.search(comments)
    return GridSettings(
        dots=source.dots or (dots[1] if dots else None),
        symbols=(parse_symbols(symbols[1].rstrip('",')) if symbols else {}) | source.symbols,
        framing=framing or (SIZED if SIZE_COMMENT in comments else None),
        declared=declared(_SYMBOLS_COMMENT.sub("", comments).split("\n")),
        has_total=source.total is not None,
        is_our_own=dots is not None and SIZE_COMMENT in comments,
    )


def parse_symbols(given: GivenSymbols) -> Symbols:
    symbols: Symbols = {}
    name = option("symbols")
    for role, symbol in _pairs(given):
        if role not in ROLES:
            raise InputError(f"unknown role {quote(role)} in {name}; use {', '.join(ROLES)}")
        mark = as_typed(plain(str(symbol)).strip().lower().replace(EMOJI_STYLE, ""))
        if re.search(r"[\s,;|]", mark):
            raise InputError(f"{quote(mark)} cannot be a symbol, as it would split cells")
        if symbols.setdefault(mark, role) != role:
            raise InputError(f"{name} gives {quote(mark)} two roles; case makes no difference")
    return symbols


def _pairs(given: GivenSymbols) -> Iterable[tuple[str, object]]:
    if isinstance(given, Mapping):
        many = {k: v if isinstance(v, list | tuple | set) else [v] for k, v in given.items()}
        return [(role, symbol) for role, symbols in many.items() for symbol in symbols]
    if not isinstance(given, str) or not all("=" in part for part in given.split(",")):
        raise InputError(
            f"{option('symbols')} takes ROLE=SYMBOL,... as in closed=x,flag=*, not {quote(given)}"
        )
    parts = (part.partition("=") for part in given.split(","))
    return [(role.strip().lower(), symbol) for role, _, symbol in parts]


def as_options(symbols: Symbols, framing: str | None = None) -> str:
    """What a user would type to get this reading."""
    pairs = sorted(symbols.items(), key=lambda pair: ROLES.index(pair[1]))
    values = {"symbols": ",".join(f"{role}={mark}" for mark, role in pairs), "format": framing}
    return options(**{keyword: value for keyword, value in values.items() if value})
