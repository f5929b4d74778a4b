"""The vocabulary: boards, clues, lines, limits and errors. Every other package builds on it."""
