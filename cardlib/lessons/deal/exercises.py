"""The markers of lesson 1."""

from collections import Counter
from itertools import product
from typing import Any

from cardlib._engine.marking import Exercise, first_slip, insist, insist_on_line, reject
from cardlib._engine.report import Subject
from cardlib.problems import deal


def be_the_scan(lengths: list[int]) -> str:
    hand = deal.read("3D AH 6S 2D KH 4D 5S 9C")
    cards = sorted(hand, key=lambda code: (-deal.sort_key(code)[0], code))
    right = [1]
    for before, card in zip(cards, cards[1:]):
        right.append(right[-1] + 1 if deal.follows(card, before) else 1)
    if (i := first_slip(lengths, right, "lengths")) is not None:
        question = f"Does it follow {deal.name(cards[i - 1])}?" if i else "It is the first card."
        reads = f"The scan reads {deal.name(cards[i])} there."
        reject(f"entry {i + 1} is the first that is wrong. {reads} {question}")
    return "The run starts again at each card that does not follow the one before."


def round_the_corner(typed: Any, line: int) -> str:
    hand = deal.read(typed)
    after = {card: card // 13 * 13 + (card + 1) % 13 for card in hand}

    def length(card: int, used: int = 0) -> int:
        return length(after[card], used + 1) if card in hand and used < 13 else used

    starts = [card for card in hand if card not in after.values()]
    found, best = max(map(length, starts), default=0), max(map(length, hand))
    reason = f"in this hand the rule still finds a longest run, of {best}. Its bar has a left end."
    insist(found < best, reason)
    insist_on_line(line, 2, 4, {1: "line 1 only names the cards. It claims nothing."})
    return "Every start is ruled out. The card before the run is in the run already."


def crooked_shuffle(counts: dict[str, int]) -> str:
    right: Counter[str] = Counter()
    for choices in product(range(3), repeat=2):
        deck = list("ABC")
        for i, j in enumerate(choices):
            deck[i], deck[j] = deck[j], deck[i]
        right["".join(sorted(deck[:2]))] += 1
    total = sum(counts.values())
    insist(total == 9, f"your counts add up to {total}, but there are 9 pairs of choices.")
    wrong = " and ".join(hand for hand in counts if counts[hand] != right[hand])
    insist(not wrong, f"the counts for {wrong} are wrong. List the nine deals, and count BA as AB.")
    return "A fair shuffle would deal each hand 3 times."


EXERCISES = {
    "scan": Exercise("be the scan", be_the_scan, ([1, 1, 2],)),
    "ace": Exercise(
        "mend the first loop", subject=Subject("deal"), why="What is your loop's invariant?"
    ),
    "corner": Exercise("change the rules, break the proof", round_the_corner, ("5C 6C", 1)),
    "shuffle": Exercise("an unfair shuffle", crooked_shuffle, ({"AB": 0, "AC": 0, "BC": 0},)),
}
