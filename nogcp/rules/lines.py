"""Lines: which logic counts. A line is a tuple of rules, in the order in which a round tries
them."""

from collections.abc import Sequence
from functools import lru_cache

from nogcp.model.errors import InputError, quote
from nogcp.rules.rule import Rule, rule_named
from nogcp.rules.table import FAMILIES

Line = tuple[Rule, ...]

#: The outcomes that are not the name of a rule.
GUESS, BEYOND, UNKNOWN = "guess", "beyond", "unknown"

LINE_NAMES = ", ".join(family.name for family in FAMILIES[:-1]) + f" or {FAMILIES[-1].name}"


def parse_rule(name: object) -> Rule:
    rule = _named(name.strip().lower()) if isinstance(name, str) else None
    if rule is None:
        raise InputError(f"unknown line {quote(name)}; use {LINE_NAMES}")
    return rule


_named = lru_cache(maxsize=256)(rule_named)


def parse_line(name: object) -> Line:
    """The line called `name`, such as `pair` or `whatif:2`."""
    return parse_rule(name).ladder


def line_name(line: Line) -> str:
    return line[-1].name


ORACLE = parse_rule("exact")
COUNT, ONE_WHATIF, EXACT = map(parse_line, ["count", "whatif:1", "exact"])
#: The quickest way to all that the oracle proves.
QUICK_ORACLE: Line = (*ONE_WHATIF, ORACLE)


def has_oracle(line: Line) -> bool:
    return ORACLE in line


def quickest(line: Line) -> Line:
    """A line that proves the same, for when it does not matter which rule did."""
    return QUICK_ORACLE if has_oracle(line) else line


def grows(line: Line) -> bool:
    """Whether knowing more never hurts this line, so that any order of steps ends the same."""
    return all(rule.family.grows for rule in line)


def covering_line(rules: Sequence[Rule]) -> Line:
    """`whatif:1`, or the line of the deepest of these rules if that lacks one of them."""
    beyond = [rule for rule in rules if rule not in ONE_WHATIF]
    return max(beyond, key=lambda r: (r is ORACLE, r.size), default=ONE_WHATIF[-1]).ladder
