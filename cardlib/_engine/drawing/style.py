"""One look for every picture. The hues are Okabe and Ito's, safe for colour-blind readers.

Colour never carries meaning alone, and backgrounds are opaque, so that a picture survives
greyscale printing and a dark theme.
"""

INK, GREY, LIGHT, PAPER = "#1b1f24", "#59616b", "#c5cbd3", "#ffffff"
BLUE, GREEN, ORANGE, PURPLE, RED = "#0072b2", "#00805d", "#e69f00", "#b5588c", "#c23b00"
PALE_BLUE, PALE_GREEN, PALE_ORANGE, PALE_GREY = "#d9ecf8", "#d3f0e4", "#ffeab8", "#f0f2f4"

FONT = "DejaVu Sans,Verdana,sans-serif"  # the two have nearly the same widths
WIDTH = 880  # pixels: what fits across a slide
