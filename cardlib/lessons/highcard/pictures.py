"""Pictures and widgets for High Card Wins."""

from itertools import accumulate
from typing import Any, NamedTuple

from cardlib._engine.drawing.cards import CARD_HEIGHT
from cardlib._engine.drawing.shapes import number
from cardlib._engine.wording import count
from cardlib.lessons.pairing import LEFT, Step, exchange, lay
from cardlib.problems import highcard
from cardlib.problems.highcard import Cards
from cardlib.search import search
from cardlib.show import Board, Drawing, card, stack, words
from cardlib.show.style import BLUE, GREEN, GREY, INK, LIGHT, PALE_BLUE, PAPER, RED, WIDTH

__all__ = ["certificate", "exchange_board", "fence_board"]

MOST = 8  # cards each, when all of them stand in one line
COLUMN, NARROW, LINKS = 49, 41, 40  # pixels: for each value, of a card, and between the two rows


def greedy_steps(bob: Cards) -> list[Step]:
    """The one path of the top rung."""
    clues = {
        True: "She can win this round. Which is the lowest card left that does?",
        False: "No card left wins this round. Which card is the least useful to her?",
    }
    path = search(highcard.GREEDY, bob).path
    return [Step(i, hers, clues[hers > bob[i]]) for i, hers in enumerate(path)]


def exchange_board(hand: Any) -> Board:
    """Turn any plan into the greedy one, round by round."""
    return exchange(highcard, hand, greedy_steps)


class Fence(NamedTuple):
    bob: Cards
    at: int  # the cards 1..at are below it

    def tickets(self) -> tuple[list[int], list[int]]:
        """Bob's cards below the fence, and Alice's above it."""
        alice = highcard.alice_cards(self.bob)
        return [b for b in self.bob if b <= self.at], [a for a in alice if a > self.at]

    def bound(self) -> int:
        return sum(map(len, self.tickets()))


def gap(at: float) -> float:
    """How far from the left the gap after a card is."""
    return LEFT + 6 + COLUMN * at


def fence_view(fence: Fence) -> Drawing:
    """All the cards in order, the wins of a best plan, and the cards that the fence counts."""
    bob, best, (below, above) = fence.bob, highcard.solve(fence.bob), fence.tickets()
    low = CARD_HEIGHT + LINKS
    line = Drawing(gap(2 * len(bob)) + 16, low + CARD_HEIGHT + 8)
    for name, y in (("Bob", 4), ("Alice", low + 4)):
        line.text(LEFT - 12, y + CARD_HEIGHT / 2, name, colour=GREY, anchor="end")
    for his, hers in zip(bob, best.plan):
        if hers > his:
            line.arrow((gap(hers - 0.5), low + 4), (gap(his - 0.5), CARD_HEIGHT + 7), GREEN)
    for value in range(1, 2 * len(bob) + 1):
        face = card(value, "picked" if value in below + above else None, NARROW)
        line.place(face, gap(value - 0.5) - NARROW / 2, 4 if value in bob else low + 4)
    line.line((gap(fence.at), 0), (gap(fence.at), line.height), stroke=RED, weight=4, dashed=True)
    counted = f"{len(below)} of Bob's below + {len(above)} of Alice's above"
    sums = f"{counted}: at most {count(fence.bound(), 'win')}."
    verdict = "The bound is met." if fence.bound() == best.answer else "Find a smaller bound."
    note = f"Thick borders: the cards counted. Arrows: a plan with {count(best.answer, 'win')}."
    return stack([words(sums, 18, bold=True), words(f"{note} {verdict}", 16), line], 5)


def fence_board(hand: Any) -> Board:
    """Move the fence by clicking, until its bound meets the greedy score."""

    def start(bob: Cards) -> Fence:
        return Fence(bob, len(lay(highcard, bob).theirs))

    def view(fence: Fence) -> Drawing:
        posts = Drawing(WIDTH, 30).text(LEFT - 12, 15, "fence", colour=GREY, anchor="end")
        for at in range(2 * len(fence.bob) + 1):
            fill, ink = (RED, PAPER) if at == fence.at else (PALE_BLUE, INK)
            post = Drawing(30, 30).dot(15, 15, 15, fill=fill).text(15, 15, at, 15, ink, "middle")
            posts.place(post, gap(at) - 15, key=at, name=f"fence after {at}")
        return stack([fence_view(fence), posts], 2)

    return Board(highcard, hand, start, view, lambda f, key: Fence(f.bob, int(key)), (), MOST)


def certificate(hand: Any) -> Drawing:
    """The tightest fence, over the walk whose peak shows where it stands."""
    bob = highcard.read(hand)
    steps = (-1 if value in bob else 1 for value in range(1, 2 * len(bob) + 1))
    surplus = list(accumulate(steps, initial=0))
    peak, rise = max(surplus), 78 / max(1, max(surplus) - min(surplus))
    points = [(gap(at), 16 + rise * (peak - height)) for at, height in enumerate(surplus)]
    at, level = surplus.index(peak), points[0][1]
    walk = Drawing(points[-1][0] + 16, 110).line(points[0], points[-1], stroke=LIGHT)
    walk.line(*points, stroke=BLUE, weight=3).text(LEFT - 16, level, "walk", 17, GREY, "end")
    for i, ((x, y), height) in enumerate(zip(points, surplus)):
        edge, weight = (RED, 4) if i == at else (BLUE, 1.5)
        walk.dot(x, y, 14, fill=PAPER, stroke=edge, weight=weight)
        walk.text(x, y, number(height), 15, anchor="middle", bold=i == at)
    return stack([fence_view(Fence(bob, at)), walk], 0)
