"""Every built-in rule, a row each. All other code asks a rule's row, and never its name."""

from dataclasses import KW_ONLY, dataclass, replace

from nogcp.model import limits
from nogcp.rules import opcodes

_NEVER = -1
_BY_EVERY_SOLUTION = "In every way to meet {clues}, {facts}."
_BY_CONTRADICTION = "Supposing that {assumed} leads to a contradiction. {conclusion}"
_BY_WEIGHING = "Even if mines could be split into fractions, {clues} would show that {facts}."
USERS_RULE_WORDS = "By this rule, {facts}. That follows from {clues}."
_BY_SQUEEZE = "{squeeze}, so {facts}."


@dataclass(frozen=True, eq=False)
class Family:
    """One rule, or a series of rules that differ only in a number."""

    #: A capital letter after the colon stands for the number.
    name: str
    #: The module that applies it. `applying.RuleCode` says what the module must hold.
    module: str
    #: The line whose ladder it extends.
    after: str | None
    _: KW_ONLY
    #: The values that the number may take.
    sizes: range = range(1)
    #: Whether its ladder holds every smaller size too.
    cumulative: bool = True
    #: What a player would call it. `{}` stands for the number.
    title: str = "A rule of your own"
    #: How an explanation words one of its steps. `analysis.words` fills in the fields.
    words: str = _BY_EVERY_SOLUTION
    #: How hard one of its rounds is, for `difficulty`: so much, and so much more for each size.
    weight: tuple[int, int] = (8, 0)
    #: Whether knowing more can never stop it from proving a cell. If not, the order of play
    #: matters.
    grows: bool = True
    #: Whether it searches among the undecided cells, and so gains from the oracle's witnesses.
    searches: bool = True
    #: Whether it is known to be sound. If not, it is asked even where nothing is forced.
    trusted: bool = True
    #: Whether its number counts the waves after an assumption.
    counts_waves: bool = False
    #: Whether its assumptions propagate by `pair` as well as `count`.
    with_pair: bool = True
    #: Whether one use of it includes repeating the line below it until nothing changes.
    nests: bool = False
    #: Whether an explanation shows all of a round's deductions, and not only the simplest.
    shows_whole_round: bool = False
    #: Up to this size it takes less time than SAT does, so SAT is not asked before it.
    quick_up_to: int = limits.MAX_INTEGER
    #: Its opcode, if the compiled loop applies it while it is quick.
    opcode: int | None = None


def _local(name: str, after: str | None, opcode: int, weight: int, title: str) -> Family:
    return Family(
        name,
        "nogcp.rules.local",
        after,
        words=_BY_SQUEEZE,
        weight=(weight, 0),
        title=title,
        searches=False,
        opcode=opcode,
    )


_CHAIN = Family(
    "chain:N",
    "nogcp.rules.whatif",
    after="pair",
    sizes=range(1, limits.MAX_CHAIN_WAVES + 1),
    words=_BY_CONTRADICTION,
    title="A what-if of length {}",
    weight=(15, 3),
    counts_waves=True,
    opcode=opcodes.WHATIF,
)
_WHATIF = Family(
    "whatif:D",
    "nogcp.rules.whatif",
    after="pair",
    sizes=range(1, limits.MAX_WHATIF_DEPTH + 1),
    words=_BY_CONTRADICTION,
    title="A what-if, {} deep",
    weight=(0, 30),
    nests=True,
    opcode=opcodes.WHATIF,
    quick_up_to=1,
)

#: Roughly from the weakest to the strongest.
FAMILIES = (
    replace(_local("count", None, opcodes.COUNT, 1, "One clue"), shows_whole_round=True),
    _local("subset", "count", opcodes.SUBSET, 3, "One clue inside another"),
    _local("pair", "subset", opcodes.PAIR, 4, "Two overlapping clues"),
    Family(
        "clues:K",
        "nogcp.rules.few_clues",
        "pair",
        sizes=range(3, limits.MAX_CLUES_AT_ONCE + 1),
        title="{} clues together",
        weight=(0, 6),
        quick_up_to=_NEVER,
    ),
    replace(_CHAIN, name="chain:N/count", after="count", weight=(6, 3), with_pair=False),
    _CHAIN,
    Family(
        "enum:K",
        "nogcp.rules.enumeration",
        after="pair",
        sizes=range(1, limits.MAX_ENUM_CELLS + 1),
        cumulative=False,
        title="Trying every arrangement nearby",
        weight=(45, 0),
        grows=False,
        opcode=opcodes.ENUM,
    ),
    replace(_WHATIF, name="whatif:D/count", after="count", weight=(0, 18), with_pair=False),
    _WHATIF,
    Family(
        "lp",
        "nogcp.rules.linear",
        after="pair",
        words=_BY_WEIGHING,
        title="Adding up clues",
        weight=(45, 0),
        quick_up_to=_NEVER,
    ),
    Family(
        "exact",
        "nogcp.rules.exact",
        after="whatif:2",
        title="Trying every arrangement",
        weight=(90, 0),
        nests=True,
        quick_up_to=_NEVER,
    ),
)

LINE_NAMES = ", ".join(family.name for family in FAMILIES) + ", or several joined by +"

#: Sizes below a family's first, which name a rule that is already there.
OTHER_NAMES = {"clues:1": "count", "clues:2": "pair", "chain:0": "pair", "chain:0/count": "count"}
