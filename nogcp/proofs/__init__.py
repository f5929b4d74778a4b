"""Proofs that a person can follow: steps, witnesses, and the review of a player's moves."""
