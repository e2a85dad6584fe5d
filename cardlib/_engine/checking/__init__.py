"""Find a small case on which a function, a rule, a bound or a proof fails."""
