"""Every picture brings its own opaque cloth, so it looks the same on light and dark themes."""

CLOTH = "#17503f"
GRID = "#3a6d5d"
CHALK = "#ffffff"
PALE = "#d3e8df"
GOLD = "#ffd45e"

PAPER = "#fffdf5"
EDGE = "#0c2b22"
BLACK = "#17181c"
RED = "#c4161c"
GREEN = "#0b6633"
BLUE = "#1a459c"
