"""The command deck, which prints a deck or deals hands from it."""

import json
from argparse import Namespace

from .._cards import LETTER_NAMES
from .._deck import MAX_CARDS, Deck
from .parser import RIFFLES, SEEDS, Parser

_CARDS = (0, MAX_CARDS)


def add_options(command: Parser) -> None:
    command.epilog = "The options apply in the order listed."
    command.add_number("--packs", (0, MAX_CARDS // 52), "packs of 52 cards", 1)
    command.add_number("--jokers", _CARDS, "Jokers in all", 0)
    command.add_flag("--shuffle", "shuffle into a random order")
    command.add_number("--seed", SEEDS, "shuffle to the order that this seed gives")
    command.add_number("--riffles", RIFFLES, "do N perfect riffles, which are not random", 0)
    command.add_number("--hands", (1, MAX_CARDS), "deal in turn to N hands")
    command.add_number("--deal", _CARDS, "print only the top N cards, or deal N to each hand")
    command.add_flag("--sort", "sort by rank")
    command.add_flag("--by-suit", "sort by suit, then by rank")
    command.add_flag("--json", "print JSON")
    command.set_defaults(run=run_deck)


def run_deck(args: Namespace, deck_class: type[Deck]) -> None:
    deck = deck_class(packs=args.packs, jokers=args.jokers)
    if args.shuffle or args.seed is not None:
        deck.shuffle(args.seed)
    deck.riffle(args.riffles)
    hands = deck.deal_hands(args.hands or 1, args.deal)
    if args.sort or args.by_suit:
        for hand in hands:
            hand.sort(by_suit=args.by_suit)

    if args.json:
        names = [[LETTER_NAMES[card.code] for card in hand] for hand in hands]
        print(json.dumps(names if args.hands else names[0]))
    elif args.hands:
        blocks = [f"Hand {number}:\n{hand.describe()}" for number, hand in enumerate(hands, 1)]
        print("\n".join(blocks), end="")
    else:
        print(hands[0].describe(), end="")
