"""What the games' tests share: packs in a chosen order, and damage to stored data."""

from pycards import Deck
from pycards.games import GoFish


def stacked(kind, top, ranks=None):
    """A pack that starts with these cards, and goes on in order of rank."""
    return kind(top) + sorted(set(kind(ranks=ranks)) - set(kind(top)))


def dealt(top, ranks=None, **options):
    return GoFish(deck=stacked(Deck, top, ranks), **options)


def cards(text):
    return tuple(Deck(text))


def play_out(game, rng):
    """Plays at random, and yields each mover and what it saw."""
    while not game.over:
        yield game.player, game.play(rng.choice(game.legal_moves))


ODD_VALUES = [None, True, -1, 0, 1, 2, 14, 15, 2**70, 1.5, "", "AS", "7", "Asked", [], ["AS"], {}]


def damage(data, rng):
    """Deletes, swaps or replaces one thing somewhere in some JSON data."""
    holder = rng.choice([data, rng.choice(list(containers(data)))])
    keys = list(holder) if isinstance(holder, dict) else range(len(holder))
    one, other = rng.choices(keys, k=2)
    match rng.randrange(3):
        case 0:
            del holder[one]
        case 1:
            holder[one], holder[other] = holder[other], holder[one]
        case 2:
            holder[one] = rng.choice(ODD_VALUES)


def containers(value):
    if isinstance(value, (dict, list)) and value:
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from containers(each)
