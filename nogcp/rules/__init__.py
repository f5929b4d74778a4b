"""Which logic counts: the table of rules, the lines made of them, and how each rule is applied.

`table`, `rule`, `lines`, `opcodes` and `status` are plain Python, and load no solver.
"""
