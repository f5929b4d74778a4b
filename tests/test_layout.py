"""The package's layout, where `make lint` cannot see it."""

import ast
from collections import defaultdict

import grimp
import networkx as nx
from helpers import ROOT

from nogcp.rules.table import FAMILIES

TREES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text())
    for path in (ROOT / "nogcp").rglob("*.py")
}
#: A rule's module is named in its row, and a Dask worker looks for nogcp itself.
IMPORTS_BY_NAME = {"nogcp/rules/applying.py", "nogcp/batch/cluster.py"}
FOR_A_NOTEBOOK = ("nogcp.model.board", "nogcp.drawing.board")


def test_every_import_is_in_sight_and_none_goes_round_in_a_circle():
    by_name = {
        name
        for name, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).endswith(("import_module", "__import__"))
    }
    assert by_name == IMPORTS_BY_NAME
    found = grimp.build_graph("nogcp", cache_dir=None)
    graph = nx.DiGraph(
        (a, b) for a in found.modules for b in found.find_modules_directly_imported_by(a)
    )
    rule_modules = {"nogcp.rules.users.applying"}
    for family in FAMILIES:
        rule_modules |= {family.module}
    assert rule_modules <= set(graph)
    graph.add_edges_from(("nogcp.rules.applying", module) for module in rule_modules)
    graph.remove_edge(*FOR_A_NOTEBOOK)
    assert next(nx.simple_cycles(graph), None) is None


def test_no_name_stands_for_two_classes():
    homes = defaultdict(list)
    for name, tree in TREES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(name)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
