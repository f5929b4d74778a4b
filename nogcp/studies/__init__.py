"""Many boards at once: datasets, coverage, comparisons and their statistics."""
