"""The command line: a small module a command, and no logic.

Nothing heavy is imported until a command runs, so `--help` is quick.
"""
