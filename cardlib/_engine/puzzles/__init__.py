"""What a lesson may tell the checker and the widgets about its puzzle."""
