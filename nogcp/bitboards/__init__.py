"""The default ladder again, for small plain boards, with every cell worked on at once.

Nothing here has a way to the layout. The general engine is its plain twin.
"""
