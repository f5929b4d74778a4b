"""Things to look at: plots, terminal boards, SVG and HTML."""
