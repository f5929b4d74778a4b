"""Random layouts that obey laws: the ways to draw one, and the choice among them."""
