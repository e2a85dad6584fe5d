"""Name the rule that some cards break."""

from collections import Counter

from cardlib.problems.doudizhu.referee import STRAIGHTS, kind
from cardlib.problems.doudizhu.rules import CHAIN, RANKS, Hand, sort_hand
from cardlib.problems.doudizhu.table_game import MOST_CARDS, table_plays


def broken_straight(ranks: str, width: int) -> str:
    """Why so many cards of each of these ranks are no straight."""
    shortest, name = STRAIGHTS[width]
    if ranks not in RANKS:
        return f"A {name} takes neighbouring ranks, with no gap."
    if ranks not in CHAIN:
        return f"A {name} stays within 3 to A: it holds no 2 and no joker."
    return f"A {name} needs at least {shortest} ranks, and this has {len(ranks)}."


def broken_rule(cards: Hand) -> str:
    """The rule of the nearest kind of play, for sorted cards that are no play."""
    held = Counter(cards)
    most, *others = sorted(held.values(), reverse=True)
    if most == 3 and others == [1, 1] and cards.endswith("BR"):
        return "The jokers are not a pair, and a triple carries one single or one pair."
    if most < 4 and set(others) == {most}:
        return broken_straight("".join(held), most)
    if any(rank * 3 in cards and above * 3 in cards for rank, above in zip(CHAIN, CHAIN[1:])):
        return "In this puzzle a triple straight carries no kickers."
    if most == 4:
        return "A four carries exactly two singles, or exactly two pairs."
    if most == 3:
        return "A triple carries just one single, or one pair."
    return "A straight takes equally many cards of each rank, and only a triple or a four carries."


def objection(cards: Hand) -> str:
    """Why some sorted cards are no play; empty if they are one."""
    if kind(cards):
        return ""
    if len(cards) <= MOST_CARDS and cards in map(sort_hand, table_plays(cards)):
        return f"{broken_rule(cards)} At the table it is legal: an airplane with wings."
    return broken_rule(cards)
