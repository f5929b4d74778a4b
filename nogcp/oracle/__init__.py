"""The oracle: a cell is forced when the opposite value makes the visible clues unsatisfiable.

It shares no reasoning with `tiers`, so each is a check on the other.
"""
