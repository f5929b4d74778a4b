"""Ctrl-C stops a SAT solver in the middle of one call, and Python hears the next Ctrl-C too."""

import multiprocessing
import os
import signal
import time

import pytest
from pysat.examples.genhard import PHP
from pysat.solvers import Cadical195, Minicard

from nogcp.oracle.sat import solve_within


@pytest.mark.parametrize("solver_class", [Minicard, Cadical195])
def test_ctrl_c_stops_a_solve_that_would_not_end(solver_class):
    context = multiprocessing.get_context("fork")
    solving = context.Event()

    def solve():
        # Twenty-one pigeons in twenty holes are far beyond either solver.
        solver = solver_class(bootstrap_with=PHP(20).clauses)
        with pytest.raises(KeyboardInterrupt):
            solving.set()
            solve_within(solver, [], conflicts=10**12)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    process = context.Process(target=solve)
    process.start()
    try:
        assert solving.wait(60)
        time.sleep(0.3)
        os.kill(process.pid, signal.SIGINT)
        process.join(60)
        assert process.exitcode == 0
    finally:
        process.kill()
