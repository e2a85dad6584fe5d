"""Words that many messages share."""


def count(n: int, noun: str) -> str:
    """'1 play', '2 plays'."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


NO_PROGRAMS = "a browser cannot start a program, so this needs cardlib installed on a computer"


def at_least(amount: str, capped: bool) -> str:
    """An amount of nodes, which is only 'at least' if the search was stopped."""
    return f"at least {amount}" if capped else amount
