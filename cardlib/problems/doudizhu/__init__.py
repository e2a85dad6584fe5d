"""Dou Dizhu: the fewest plays that empty a hand."""
