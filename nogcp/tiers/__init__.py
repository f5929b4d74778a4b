"""The hand-written rules, a file each. They see only a `Visible`, and call no SAT solver.

A rule proves cells and leaves them for its caller to commit, so that all of a round's deductions
come from the position as it stood.
"""
