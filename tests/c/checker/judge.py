"""Says in words what is wrong with the outcomes of calls, or else gives None."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations, zip_longest

from .cards import Card, names, rank_of, short_name
from .cases import SEEDS, THREE_CARDS, Case, Pile
from .driver import Block, Chain, Outcome

NEVER_SET = 0xBEBEBEBEBEBEBEBE  # what the sanitizer fills a new block with
CREATORS = "createCard", "createEmptyDeck", "createFullDeck", "CreateDeck"
ONLY_PRINT_DECK = "only printDeck may print, and only to stdout"
LONGEST_QUOTE = 60


def wrong_answer(case: Case, outcome: Outcome) -> str | None:
    deck = case.deck if case.deck_after is None else case.deck_after
    hand = case.hand if case.hand_after is None else case.hand_after
    if case.function == "freeDeck":
        deck = None
    if case.function == "ShuffleCard" and deck is not None:
        shuffled = outcome.chains["deck"].cards
        if sorted(shuffled) == sorted(deck):
            deck = shuffled
    for name, wanted in ("deck", deck), ("hand", hand):
        if wanted is not None and (fault := _wrong_deck(name, wanted, outcome)):
            return fault
    return _wrong_result(case, outcome) or _wrong_text(case, outcome)


def broken_rule(case: Case, outcome: Outcome) -> str | None:
    """For a call whose answer is right."""
    if outcome.printed and case.function != "printDeck":
        return f"{outcome.printed[:LONGEST_QUOTE]!r} was printed, but {ONLY_PRINT_DECK}"
    if outcome.wrote_to_stderr:
        return f"something was printed to stderr, but {ONLY_PRINT_DECK}"
    given = outcome.cards_given()
    after = [outcome.chains[name] for name in ("deck", "hand", "result") if name in outcome.chains]
    held = {
        node: card for chain in after for node, card in zip(chain.nodes, chain.cards, strict=True)
    }
    if case.function in ("freeCard", "freeDeck"):
        return _not_freed(outcome)
    if case.function not in CREATORS and not held.items() <= given.items():
        if copies := held.keys() - given.keys():
            line = _at(outcome.allocated[min(copies)])
            return f"a card is a copy made{line}, but cards must be relinked"
        return "some cards have had their rank or suit changed, but cards must be relinked"

    kept = {*held, *(chain.address for chain in after), *outcome.freed}
    for address, block in outcome.allocated.items():
        if address not in kept:
            return f"the {block.size} bytes allocated{_at(block)} are leaked"
    if case.function not in CREATORS:
        for block in outcome.allocated.values():
            return f"memory was allocated{_at(block)}, but only the create functions may do that"
        for block in outcome.freed.values():
            return f"a card was freed{_at(block)}, which still belongs to the caller"
    return None


def unfair_shuffle(shuffles: Sequence[tuple[Case, Outcome]]) -> str | None:
    """What is wrong with all the calls of ShuffleCard together, as a whole sentence."""
    orders: dict[tuple[int, ...], list[int]] = {}
    seen: Counter[tuple[Card, ...]] = Counter()
    for case, outcome in shuffles:
        before, after = outcome.chains["given deck"], outcome.chains["deck"]
        places = {node: place for place, node in enumerate(before.nodes)}
        order = [places.get(node, -1) for node in after.nodes]
        if orders.setdefault((len(order), *case.numbers), order) != order:
            return f"{case} gave two orders, but one seed must always give the same."
        if case.deck is THREE_CARDS:
            seen[tuple(after.cards)] += 1

    fair = SEEDS // 6
    deviation = (fair * 5 / 6) ** 0.5
    for cards in permutations(THREE_CARDS):
        if abs(seen[cards] - fair) > 4 * deviation:
            return (
                f"ShuffleCard({names(THREE_CARDS)}, seed) gave {names(cards)} for {seen[cards]:,} "
                f"of {SEEDS:,} seeds, but a uniform shuffle gives it for about {fair:,}."
            )
    return None


def _at(block: Block) -> str:
    return f" at line {block.line}" if block.line else ""


def _wrong_deck(key: str, wanted: Pile, outcome: Outcome) -> str | None:
    deck = outcome.chains[key]
    name = f"the {key}"
    if deck.last_link:
        return _bad_link(name, deck, outcome)
    if deck.cards != wanted:
        return _difference(name, deck.cards, wanted)
    if deck.size != len(wanted):
        size = "was never set" if deck.size & 0xFFFFFFFF == NEVER_SET >> 32 else f"is {deck.size}"
        return f"{name}'s size {size}, but should be {len(wanted)}"
    if not wanted and deck.tail:
        return f"{name} is empty, but its tail is not NULL"
    if wanted and deck.tail != deck.nodes[-1]:
        return f"{name}'s tail is not its bottom card"
    return None


def _bad_link(name: str, chain: Chain, outcome: Outcome) -> str:
    link = chain.last_link
    if link in chain.nodes:
        once_round = chain.cards[: len(set(chain.nodes))]
        return f"{name}'s links go round in a circle after {names(once_round)}"
    if chain.nodes:
        name = f"the link after {names(chain.cards)} in {name}"
    elif chain.address not in (0, link):
        name = f"{name}'s head"

    if link == NEVER_SET:
        return f"{name} was never set"
    if link in outcome.freed:
        return f"{name} points to memory that was freed{_at(outcome.freed[link])}"
    if block := outcome.allocated.get(link):
        return f"{name} points to only {block.size} bytes, allocated{_at(block)}"
    return f"{name} points to something that is not a block of its own from malloc"


def _difference(name: str, cards: Pile, wanted: Pile) -> str:
    if names(cards) != names(wanted):
        fault = f"{name} holds {names(cards)}, but should hold {names(wanted)}"
    else:
        place = next(place for place, card in enumerate(cards) if card != wanted[place])
        card, right_card = short_name(cards[place]), short_name(wanted[place])
        fault = f"card {place + 1:,} of {name} is {card}, but should be {right_card}"
    if sorted(cards) == sorted(wanted) and [*map(rank_of, cards)] == [*map(rank_of, wanted)]:
        return f"{fault}: cards of one rank are in the wrong order"
    return fault


def _wrong_result(case: Case, outcome: Outcome) -> str | None:
    wanted = case.result
    if isinstance(wanted, int):
        if outcome.number == wanted:
            return None
        return f"the result is {outcome.number}, but should be {wanted}"

    result = outcome.chains.get("result")
    is_null = result is None or not (result.address or result.nodes or result.last_link)
    if wanted is None:
        return None if is_null else "the result should be NULL"
    if result is None or is_null:
        return "the result is NULL"
    if isinstance(wanted, list):
        return _wrong_deck("result", wanted, outcome)

    if not result.nodes:
        return _bad_link("the result", result, outcome)
    if result.cards[0] != wanted:
        return f"the result is {short_name(result.cards[0])}, but should be {short_name(wanted)}"
    if len(result.nodes) > 1 or result.last_link:
        return "the result's next should be NULL"
    return None


def _wrong_text(case: Case, outcome: Outcome) -> str | None:
    if case.printed is None:
        return None
    texts = outcome.printed, case.printed
    lines = zip_longest(*(text.splitlines(True) for text in texts), fillvalue="")
    for number, (line, wanted) in enumerate(lines, 1):
        if line != wanted:
            pairs = enumerate(zip_longest(line, wanted))
            first_wrong = next(place for place, (one, other) in pairs if one != other)
            start = max(first_wrong - LONGEST_QUOTE // 2, 0)
            shown = _quote(line, start) if line else "missing"
            right = f"be {_quote(wanted, start)}" if wanted else "not be there"
            return f"line {number:,} of the text is {shown}, but should {right}"
    return None if outcome.flushed else "stdout has not been flushed"


def _quote(line: str, start: int) -> str:
    end = start + LONGEST_QUOTE
    before = "..." if start else ""
    after = "..." if end < len(line) else ""
    return f"{before}{line[start:end]!r}{after}"


def _not_freed(outcome: Outcome) -> str | None:
    cards = [card for node, card in outcome.cards_given().items() if node not in outcome.freed]
    if cards:
        return f"{names(cards)} should have been freed"
    deck = outcome.chains["given deck"].address
    if deck and deck not in outcome.freed:
        return "the deck itself should have been freed"
    return None
