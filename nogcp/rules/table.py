"""Every built-in rule, a row each. All other code asks a rule's row, and never its name."""

from dataclasses import KW_ONLY, dataclass

from nogcp.model import limits
from nogcp.rules import opcodes

_BY_EVERY_SOLUTION = "In every way to meet {clues}, {facts}."
_BY_CONTRADICTION = "Supposing that {assumed} leads to a contradiction. {conclusion}"
_BY_SQUEEZE = "{squeeze}, so {facts}."


@dataclass(frozen=True, eq=False)
class Family:
    """One rule, or a series of rules that differ only in a number."""

    #: A capital letter after the colon stands for the number.
    name: str
    #: The module that applies it. `Reasoner` says what the module must hold.
    module: str
    #: The line whose ladder it extends.
    after: str | None
    _: KW_ONLY
    #: The values that the number may take.
    sizes: range = range(1)
    #: Whether its ladder holds every smaller size too.
    cumulative: bool = True
    #: How an explanation words one of its steps. `analysis.words` fills in the fields.
    words: str = _BY_EVERY_SOLUTION
    #: Whether knowing more can never stop it from proving a cell. If not, the order of play
    #: matters.
    grows: bool = True
    #: Whether it searches among the undecided cells, and so gains from the oracle's witnesses.
    searches: bool = True
    #: Whether one use of it includes repeating the line below it until nothing changes.
    nests: bool = False
    #: Whether an explanation shows all of a round's deductions, and not only the simplest.
    shows_whole_round: bool = False
    #: Its opcode, if the compiled loop applies it, and the largest size for which it does.
    opcode: int | None = None
    largest_compiled: int = limits.MAX_INTEGER


FAMILIES = (
    Family(
        "count",
        "nogcp.rules.local",
        after=None,
        words=_BY_SQUEEZE,
        searches=False,
        shows_whole_round=True,
        opcode=opcodes.COUNT,
    ),
    Family(
        "subset",
        "nogcp.rules.local",
        after="count",
        words=_BY_SQUEEZE,
        searches=False,
        opcode=opcodes.SUBSET,
    ),
    Family(
        "pair",
        "nogcp.rules.local",
        after="subset",
        words=_BY_SQUEEZE,
        searches=False,
        opcode=opcodes.PAIR,
    ),
    Family(
        "enum:K",
        "nogcp.rules.enumeration",
        after="pair",
        sizes=range(1, limits.MAX_ENUM_CELLS + 1),
        cumulative=False,
        grows=False,
        opcode=opcodes.ENUM,
    ),
    # Nested what-ifs are slow enough that it pays to ask SAT first which values are worth trying.
    Family(
        "whatif:D",
        "nogcp.rules.whatif",
        after="pair",
        sizes=range(1, limits.MAX_WHATIF_DEPTH + 1),
        words=_BY_CONTRADICTION,
        nests=True,
        opcode=opcodes.WHATIF,
        largest_compiled=1,
    ),
    Family("exact", "nogcp.rules.exact", after="whatif:2", nests=True),
)
