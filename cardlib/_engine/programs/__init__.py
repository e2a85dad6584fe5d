"""Find a small input on which a contest program fails."""
