"""Pictures and widgets for the deal: the 4 x 13 grid, on which runs are bars."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from cardlib._engine.drawing.cards import labelled, pip
from cardlib._engine.wording import count
from cardlib.cards import RANKS
from cardlib.problems import deal
from cardlib.problems.deal import Code, Hand, follows, name, write
from cardlib.show import Board, Drawing, Stepper, live, row, stack, style, words

__all__ = ["code_grid", "dominance", "laid_out", "play", "scan", "swaps"]

SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")  # the rows, from the top
LEFT, TOP, ACROSS, DOWN = 100, 24, 59, 46  # the grid's margins, and the size of a square

Bars = Iterable[tuple[Hand, Mapping[str, Any]]]  # runs, each with its pen
PLAIN = {"fill": style.PALE_BLUE, "stroke": style.BLUE}
BEST = {"fill": style.PALE_GREEN, "stroke": style.GREEN, "weight": 4}
CURRENT = {"fill": style.PALE_ORANGE, "stroke": style.INK, "weight": 2.5, "dashed": True}
UNREAD = {"fill": style.PAPER, "stroke": style.LIGHT}


def corner(code: Code) -> tuple[int, int]:
    """The top left corner of a card's square."""
    place, rank = deal.sort_key(code)
    return LEFT + ACROSS * rank, TOP + DOWN * place


def run_from(start: Code, hand: Hand) -> Hand:
    """The longest run that starts at this card."""
    more = start + 1 in hand and follows(start + 1, start)
    return (start, *run_from(start + 1, hand)) if more else (start,)


def whole_runs(hand: Hand) -> list[Hand]:
    """The runs that can grow in neither direction."""
    return [run_from(code, hand) for code in hand if deal.starts_a_run((hand, ()), code)]


def face(code: Code, crossed: bool = False) -> Drawing:
    """A card's rank and suit, to fill a square."""
    rank, suit = name(code)[0], name(code)[1]
    ink = style.RED if suit in "HD" else style.INK
    square = Drawing(ACROSS, DOWN).text(21, DOWN / 2, rank, 20, ink, "middle", bold=True)
    square.place(pip(suit, ink), 32, DOWN / 2 - 8, 0.16)
    return square.line((9, DOWN - 11), (ACROSS - 9, 11), weight=2.5) if crossed else square


def board(bars: Bars) -> Drawing:
    """The 52 squares, with bars lying on them."""
    drawing = Drawing(style.WIDTH, TOP + 4 * DOWN)
    for i, rank in enumerate(RANKS):
        drawing.text(LEFT + ACROSS * (i + 0.5), 10, rank, 15, style.GREY, "middle")
    for i, suit in enumerate(SUIT_WORDS):
        drawing.text(LEFT - 10, TOP + DOWN * (i + 0.5), suit, 16, style.GREY, "end")
    for x, y in map(corner, range(52)):
        drawing.box(x + 1, y + 1, ACROSS - 2, DOWN - 2, 2, fill=style.PALE_GREY)
    for run, pen in bars:
        if run:
            x, y = corner(run[0])
            inset = 6 if pen is CURRENT else 3  # so that a bar under it still shows
            size = ACROSS * len(run) - 2 * inset, DOWN - 2 * inset
            drawing.box(x + inset, y + inset, *size, 9, **pen)
    return drawing


def grid(
    hand: Hand, over: Bars = (), crossed: Collection[Code] = (), clickable: bool = False
) -> Drawing:
    """A hand on the grid. Each whole run is a bar, and other bars may lie over those."""
    drawing = board([*((run, PLAIN) for run in whole_runs(hand)), *over])
    for code in hand:
        key = code if clickable else None
        said = f"{name(code)}, crossed out" if code in crossed else name(code)
        drawing.place(face(code, code in crossed), *corner(code), key=key, name=said)
    return drawing


def laid_out(typed: Any) -> Drawing:
    """A hand as dealt, and the same hand on the grid with its best run marked."""
    hand = deal.read(typed)
    dealt = labelled([("as dealt", row(deal.names(hand), width=style.WIDTH - LEFT))])
    best = deal.best_run(hand)
    note = words(f"The best run (thick border) is {write(best)}.", bold=True)
    return stack([dealt, grid(hand, [(best, BEST)]), note], 14)


def code_grid(marked: Collection[Code] = ()) -> Drawing:
    """Every card's code in its square, with some of them marked."""
    drawing = board(((code,), CURRENT) for code in marked)
    for code in deal.sort_hand(range(52)):
        x, y = corner(code)
        drawing.text(x + ACROSS / 2, y + DOWN / 2, code, 19, anchor="middle", bold=code in marked)
    return drawing


class Guess(NamedTuple):
    hand: Hand
    picked: frozenset[Code] = frozenset()
    on_grid: bool = False


def guess_act(guess: Guess, key: str) -> Guess:
    if key == "grid":
        return guess._replace(on_grid=not guess.on_grid)
    return guess._replace(picked=guess.picked ^ {int(key)})


def guess_news(guess: Guess) -> str:
    run, best = deal.sort_hand(guess.picked), deal.best_run(guess.hand)
    if not run:
        return live("Click the cards of the best run.")
    if run != run_from(run[0], run):
        return "Not a run: it needs one suit, and no rank missing."
    if len(run) < len(best):
        return f"A run of {len(run)}. There is a longer one."
    if run[0] // 13 != best[0] // 13:
        return f"A run of {len(run)}. There is one as long in a higher suit."
    return f"A run of {len(run)}, and no run is better."


def guess_view(guess: Guess) -> Drawing:
    hand, picked = guess.hand, guess.picked
    marks = {i: "picked" for i, code in enumerate(hand) if code in picked}
    cards = row(deal.names(hand), marks, dict(enumerate(hand)))
    parts = [words(guess_news(guess), 18, bold=True), cards]
    if guess.on_grid:
        parts.append(grid(hand, [((code,), CURRENT) for code in sorted(picked)], clickable=True))
    return stack(parts)


def play(hand: Any) -> Board:
    """Pick out the best run of an unsorted hand, with or without the grid."""
    return Board(deal, hand, Guess, guess_view, guess_act, buttons={"grid": "Grid on or off"})


class Starts(NamedTuple):
    hand: Hand
    tried: Code
    crossed: frozenset[Code] = frozenset()


def inside(hand: Hand) -> list[Code]:
    """The cards at which a window would start inside a run."""
    return [code for code in deal.sort_hand(hand) if not deal.starts_a_run((hand, ()), code)]


def starts_act(starts: Starts, key: str) -> Starts:
    code = int(key)
    return Starts(starts.hand, code, starts.crossed | ({code} & set(inside(starts.hand))))


def starts_view(starts: Starts) -> Drawing:
    hand, code, crossed = starts
    run = run_from(code, hand)
    bars = [(run, CURRENT)]
    news = f"Start at {name(code)}, and the longest run has {count(len(run), 'card')} (dashed)."
    why = "The hand has no card just to its left, so this start must stay."
    if code in crossed:
        bars.insert(0, (run_from(code - 1, hand), BEST))
        why = f"Start at {name(code - 1)} and you get {len(run) + 1} (thick border). "
        why += f"So cross out {name(code)} as a start."
    left = len(inside(hand)) - len(crossed)
    progress = f"{count(left, 'more start')} can be crossed out. " + live("Click a card.")
    if not left:
        progress = f"Done: {count(len(hand) - len(crossed), 'start')} left, one for each bar."
    picture = grid(hand, bars, crossed, clickable=True)
    return stack([words(news, 18, bold=True), words(why, 18), picture, words(progress)], 8)


def dominance(hand: Any) -> Board:
    """Cross out each start that the card to its left dominates. The first is done for you."""

    def start(cards: Hand) -> Starts:
        first = (inside(cards) or cards)[0]
        return starts_act(Starts(cards, first), str(first))

    return Board(deal, hand, start, starts_view, starts_act)


class Moment(NamedTuple):
    read: Hand
    unread: Hand
    run: Hand = ()
    best: Hand = ()
    news: str = "No card has been read, so there is no run yet.\n" + live("Press Next.")


def scan_frames(hand: Hand) -> list[Moment]:
    """The variables of `best_run` before its loop, and after each card."""
    order = tuple(sorted(hand, key=lambda code: (-deal.SUIT_PLACE[code // 13], code)))
    film = [Moment((), order)]
    for i, code in enumerate(order, start=1):
        run, best = film[-1].run, film[-1].best
        if run and follows(code, run[-1]):
            run, news = (*run, code), f"{name(code)} follows {name(run[-1])}, so run grows."
        else:
            why = f"does not follow {name(run[-1])}" if run else "is the first card"
            run, news = (code,), f"{name(code)} {why}, so a new run starts."
        if len(run) > len(best):
            verdict = f"is more than {len(best)}, so best becomes this run."
        elif len(run) == len(best):
            verdict = f"only equals {len(best)}, and the suit is no higher, so best stays."
        else:
            verdict = f"is less than {len(best)}, so best stays."
        news += f"\nIts length, {len(run)}, {verdict}"
        film.append(Moment(order[:i], order[i:], run, deal.best_run(order[:i]), news))
    return film


def span(run: Hand) -> str:
    """A run in a few letters, however long it is."""
    return f"{name(run[0])} to {name(run[-1])}" if len(run) > 4 else write(run) or "empty"


def scan_view(now: Moment) -> Drawing:
    bars = [(run, PLAIN) for run in whole_runs(now.read)]
    bars += [((code,), UNREAD) for code in now.unread]
    picture = board([*bars, (now.best, BEST), (now.run, CURRENT)])
    for step, code in enumerate(now.read + now.unread, start=1):
        picture.place(face(code), *corner(code), key=step, name=name(code))

    def promise(pen: Mapping[str, Any], variable: str, meaning: str, run: Hand) -> Drawing:
        line = Drawing(style.WIDTH, 28).box(LEFT - 70, 1, 60, 26, 9, **pen)
        line.text(LEFT - 40, 14, variable, 16, anchor="middle", bold=True).text(LEFT, 14, meaning)
        return line.text(LEFT + 9 * ACROSS, 14, span(run), bold=True)

    read = f"{len(now.read)} of {count(len(now.read + now.unread), 'card')}"
    progress = f"The invariant, after {read} (white cards are still to be read):"
    ended = words(f"The scan has ended, after {read}. It returns the run in best.", 16, bold=True)
    parts = [
        words(now.news, 18, bold=True),
        picture,
        words(progress, 16, style.GREY) if now.unread else ended,
        promise(CURRENT, "run", "is the longest run that ends at the last card read:", now.run),
        promise(BEST, "best", "is a best run among the cards read:", now.best),
    ]
    return stack(parts, 8)


def scan(hand: Any, first: int = 0) -> Stepper:
    """Step through the scan with its invariant in view, opening this hand after so many cards."""
    return Stepper(deal, hand, scan_frames, scan_view, first)


class Swap(NamedTuple):
    deck: Hand
    dealt: int = 0
    chosen: int | None = None  # the place that the last card came from


def swap_frames(hand: Hand) -> list[Swap]:
    """The deck before and after each swap of the one shuffle that deals this hand."""
    deck = list(range(52))
    film = [Swap(tuple(deck))]
    for i, code in enumerate(hand):
        j = deck.index(code)
        deck[i], deck[j] = deck[j], deck[i]
        film.append(Swap(tuple(deck), i + 1, j))
    return film


def swap_view(swap: Swap) -> Drawing:
    deck, dealt, chosen = swap
    picture = Drawing(style.WIDTH, 4 * DOWN)
    for place, code in enumerate(deck):
        x, y = LEFT + ACROSS * (place % 13), DOWN * (place // 13)
        pen = CURRENT if place == chosen else UNREAD
        pen = BEST if place < dealt else pen
        picture.box(x + 3, y + 3, ACROSS - 6, DOWN - 6, 6, **pen).place(face(code), x, y)
        if place % 13 == 0:
            picture.text(LEFT - 10, y + DOWN / 2, f"{place} to {place + 12}", 16, style.GREY, "end")
    news = "The deck in code order, by place.\n" + live("Press Next.")
    if chosen is not None:
        i = dealt - 1
        news = f"i = {i}: of {count(52 - i, 'choice')}, only j = {chosen} deals {name(deck[i])}.\n"
        moved = f"{name(deck[chosen])} moves to place {chosen} (dashed), and can still be dealt."
        news += "It is already in its place." if chosen == i else moved
    note = f"Dealt: {dealt} (thick borders). After them, once each: the other {52 - dealt}."
    return stack([words(news, 18, bold=True, lines=2), picture, words(note)], 8)


def swaps(hand: Any) -> Stepper:
    """Step through the only choices with which the shuffle deals this hand, in this order."""
    return Stepper(deal, hand, swap_frames, swap_view, first=1)
