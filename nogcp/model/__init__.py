"""The vocabulary, in plain Python: boards, shapes, positions, traces, limits and errors."""
