"""The rules, policies, numbers and laws that users have defined, and how one is sent to another
process."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from nogcp.model.errors import NogcpError
from nogcp.model.functions import Function
from nogcp.model.grids import WITH_SQUARE_CELLS
from nogcp.model.laws import LAWS, at_every_cell
from nogcp.model.meanings import MEANINGS, Meaning
from nogcp.model.text import printable
from nogcp.rules.fingerprint import fingerprint
from nogcp.rules.rule import Rule
from nogcp.rules.table import USERS_RULE_WORDS, Family

#: That of a rule or a policy takes a `Position`, and that of a number or a law a `Spot`.
UsersFunction = Callable[[Any], Any]

RULE, POLICY, NUMBER, LAW = "rule", "policy", "number", "law"
#: Those of the built-in policies, for code that must not wait for them to load.
POLICY_NAMES = ("random", "local", "safest", "safest_random", "lookahead")
#: By kind, and name in lower case.
_REGISTERED: dict[tuple[str, str], "UsersCode"] = {}


@dataclass(frozen=True, eq=False, repr=False)
class UsersCode:
    kind: ClassVar[str]

    name: str = field()  # Or a rule would take its property for a default.
    function: UsersFunction
    #: The hash of all that it depended on when it was registered.
    source_hash: str
    #: Tells this very code from another of the same name, in any process.
    token: str

    def present_hash(self) -> str:
        """In a notebook, a function that it calls may have been defined again since."""
        both = self.source_hash + fingerprint(self.function, with_data=False)
        return "sha256:" + hashlib.sha256(both.encode()).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrive, (self.kind, self.name, self.source_hash, self.token, self._packed)

    @cached_property
    def _packed(self) -> bytes | str:
        """The function with all that it needs of its own module, which a worker may lack, or else
        the reason why it cannot be sent."""
        import cloudpickle

        from nogcp.batch.pickling import pickled_with_source

        with ExitStack() as stack:
            if module := sys.modules.get(getattr(self.function, "__module__", None) or ""):
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            try:
                return pickled_with_source(self.function)
            except Exception as error:  # A forked worker has the code already, so go on.
                return str(error)


@dataclass(frozen=True, eq=False, repr=False)
class UsersRule(UsersCode, Rule):
    kind = RULE


class UsersPolicy(UsersCode):
    kind = POLICY


class UsersNumber(UsersCode):
    kind = NUMBER

    def install(self) -> None:
        reader, words = Function(self.name, self.function, is_law=False), _words_of(self)
        MEANINGS[self.name] = Meaning(
            reader, words, floods=False, grids=WITH_SQUARE_CELLS, own=self
        )


class UsersLaw(UsersCode):
    kind = LAW

    def install(self) -> None:
        LAWS[self.name] = at_every_cell(self.name, self.function, _words_of(self), own=self)


def _words_of(code: UsersCode) -> str:
    """The first paragraph of its docstring, as one line."""
    first = (inspect.getdoc(code.function) or "").split("\n\n")[0]
    return printable(" ".join(first.split())) or f"This board has the {code.kind} {code.name}."


def register(
    kind: str, name: str, function: UsersFunction, source_hash: str, token: str
) -> UsersCode:
    made: UsersCode
    if kind == RULE:
        made = UsersRule(_family_of(name), 0, name, function, source_hash, token)
    elif kind == POLICY:
        made = UsersPolicy(name, function, source_hash, token)
    else:
        made = own = (UsersLaw if kind == LAW else UsersNumber)(name, function, source_hash, token)
        own.install()
    _REGISTERED[kind, name.lower()] = made
    return made


def _family_of(name: str) -> Family:
    traits: dict[str, Any] = {"grows": False, "searches": False, "trusted": False}
    words: dict[str, Any] = {"words": USERS_RULE_WORDS, "title": f"The rule {name}"}
    return Family(name, "nogcp.rules.users.applying", None, **words, **traits)


def _arrive(kind: str, name: str, source_hash: str, token: str, packed: bytes | str) -> UsersCode:
    """Code that another process has sent."""
    import cloudpickle

    if (known := _REGISTERED.get((kind, name.lower()))) and known.token == token:
        return known
    if isinstance(packed, str):
        raise NogcpError(f"the {kind} {name} cannot be sent to a worker: {packed}")
    return register(kind, name, cloudpickle.loads(packed), source_hash, token)


def all_registered() -> list[UsersCode]:
    return list(_REGISTERED.values())


def registered() -> Mapping[str, UsersRule]:
    """The rules, by name in lower case."""
    return {name: code for (_, name), code in _REGISTERED.items() if isinstance(code, UsersRule)}


def registered_policies() -> Mapping[str, UsersPolicy]:
    return {name: code for (_, name), code in _REGISTERED.items() if isinstance(code, UsersPolicy)}


def source_hashes(rules: Iterable[Rule]) -> dict[str, str]:
    return {rule.name: rule.present_hash() for rule in rules if isinstance(rule, UsersRule)}
