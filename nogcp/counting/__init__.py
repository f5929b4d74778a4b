"""Counting the layouts that fit a position, exactly and in integers."""
