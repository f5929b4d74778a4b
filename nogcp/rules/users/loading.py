"""Where users' own code comes from: four decorators, and rules files."""

import re
import sys
import types
import uuid
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TypeVar

from nogcp.batch.files import real_path
from nogcp.model.errors import InputError, RuleError, quote, users_traceback
from nogcp.model.laws import LAWS
from nogcp.model.meanings import MEANINGS
from nogcp.rules.fingerprint import fingerprint
from nogcp.rules.registry import (
    LAW,
    NUMBER,
    POLICY,
    POLICY_NAMES,
    RULE,
    UsersFunction,
    all_registered,
    register,
)
from nogcp.rules.table import FAMILIES

Decorated = TypeVar("Decorated", bound=UsersFunction)

MAX_NAME_LENGTH = 64
#: A built-in rule's column is its name without the punctuation.
_COLUMNS = [re.sub("[A-Z]", "[0-9]+", re.sub(r"\W", "", family.name)) for family in FAMILIES]
#: The other words stand where a rule's name might: as a grade, or as a column of a comparison.
_TAKEN_BY_RULES = "|".join([*_COLUMNS, "guess", "beyond", "unknown", "id", "board"])
_TAKEN_BY_POLICIES = "|".join(POLICY_NAMES)
_TAKEN_BY_VARIANTS = "|".join(name for name, row in (MEANINGS | LAWS).items() if not row.own)


def rule(name: str) -> Callable[[Decorated], Decorated]:
    """Make a function into a rule, which any line may then name.

    The function takes a `Position`, and returns a mapping from cells to True for a mine or False
    for a safe cell. Every answer is checked against the oracle. A later rule of the same name
    replaces an earlier one.
    """
    return _registering(RULE, name, _TAKEN_BY_RULES)


def policy(name: str) -> Callable[[Decorated], Decorated]:
    """Make a function into a policy, which `autoplay` may then name.

    The function takes a `Position`, and returns one of its undecided cells to open. A later policy
    of the same name replaces an earlier one.
    """
    return _registering(POLICY, name, _TAKEN_BY_POLICIES)


def number(name: str) -> Callable[[Decorated], Decorated]:
    """Make a function into a kind of number, which `shows` and a board's `numbers` may then name.

    The function takes a safe cell, which has `row`, `col`, `exists(down, right)` and `mine(down,
    right)`. It returns what the cell shows: an int, or a tuple of them. The first paragraph of its
    docstring is what a player is told.
    """
    return _registering(NUMBER, name, _TAKEN_BY_VARIANTS)


def law(name: str) -> Callable[[Decorated], Decorated]:
    """Make a function into a law, which `laws` may then name.

    The function takes a cell, as that of a `number` does, and returns whether the law holds there.
    A layout obeys the law if it holds at every cell.
    """
    return _registering(LAW, name, _TAKEN_BY_VARIANTS)


def _registering(kind: str, name: str, taken: str) -> Callable[[Decorated], Decorated]:
    if not isinstance(name, str) or not re.fullmatch(rf"\w{{1,{MAX_NAME_LENGTH}}}", name, re.ASCII):
        raise InputError(
            f"a {kind} needs a name of up to {MAX_NAME_LENGTH} letters, digits and underscores, "
            f'as in @nogcp.{kind}("my_{kind}"), not {quote(name)}'
        )
    if re.fullmatch(taken, name.lower()):
        raise InputError(f"nogcp uses the name {name} itself; give the {kind} another")

    def decorate(function: Decorated) -> Decorated:
        if not callable(function):
            raise InputError(f"a {kind} is a function, not {quote(function)}")
        register(kind, name, function, fingerprint(function), uuid.uuid4().hex)
        return function

    return decorate


def load_rules(files: Iterable[Path]) -> None:
    """Run each file for what it defines. Only the option `--rules` leads here."""
    defined: dict[tuple[str, str], Path] = {}
    for path in {real_path(path): path for path in files}.values():
        before = all_registered()
        _run(path)
        new = [code for code in all_registered() if code not in before]
        if not new:
            raise InputError(
                f'{path} defines no rule, policy, number or law; put @nogcp.rule("name"), '
                "or the like for the others, above a function"
            )
        for each in new:
            if (other := defined.setdefault((each.kind, each.name.lower()), path)) != path:
                raise InputError(f"{other} and {path} both define the {each.kind} {each.name}")
            register(
                each.kind, each.name, each.function, fingerprint(each.function, path), each.token
            )


def _run(path: Path) -> None:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    module = types.ModuleType(f"nogcp_rules_{uuid.uuid4().hex}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, str(path), "exec"), vars(module))
    except InputError as error:
        raise error.at(str(path)) from None
    except (Exception, SystemExit) as error:
        raise RuleError(f"{path} failed as it was loaded:\n{users_traceback(error)}") from None
