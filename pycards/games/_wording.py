"""The rules in words, for a game's help.

Each point is made in one sentence, and only here. So a house rule changes the sentence that it
makes untrue, and the help cannot say two things.
"""

from ._rules import RANKS, Rules, book_size

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen"


def how_to_play(game: str, rules: Rules, players: int, is_classic: bool = False) -> str:
    """``is_classic`` words it for one person against "the computer", or Joker's dealer."""
    if game == "gofish":
        sentences = [
            *_asking(players, is_classic),
            *_pack(rules),
            *_dealing_and_books(rules),
            *_running_out(rules, players),
        ]
    elif is_classic:
        sentences = [*_pack(rules), *_picking_with_the_dealer(), _losing(rules)]
    else:
        sentences = ["All throw away their pairs.", *_pack(rules), *_picking(), _losing(rules)]
    return " ".join(sentences)


def _pack(rules: Rules) -> list[str]:
    sentences = []
    if rules.ranks != RANKS:
        ranks = ", ".join(rank.plural for rank in rules.ranks)
        sentences.append(f"The pack has only {ranks}.")
    if rules.old_maid:
        sentences.append("The queen of clubs is left out.")
    return sentences


def _in_words(number: int) -> str:
    return _NUMBERS.split()[number]


# Go Fish


def _asking(players: int, is_classic: bool) -> list[str]:
    if is_classic:
        ask = "Ask for a rank that you hold. If the computer has any"
    elif players == 2:
        ask = "Ask the other player for a rank that you hold. If they have any"
    else:
        ask = "Ask any player for a rank that you hold. If they have any"
    return [
        f"{ask}, you get them all and go again.",
        "If not, Go Fish: draw a card, and go again only if it is the rank that you asked for.",
    ]


def _dealing_and_books(rules: Rules) -> list[str]:
    sentences = []
    if rules.hand_size:
        sentences.append(f"Each player is dealt {_in_words(rules.hand_size)}.")
    size = _in_words(book_size(rules)).capitalize()
    sentences.append(f"{size} of a rank make a book, and most books wins.")
    return sentences


def _running_out(rules: Rules, players: int) -> list[str]:
    if rules.end_when_empty:
        return ["The game ends once the pile or any hand is empty.", "A tie is shared."]
    sentences = [f"An empty hand draws {_in_words(rules.refill)}."]
    if players > 2:
        sentences.append(
            "Once the pile is gone a miss draws nothing, an empty hand is passed over, and "
            "nobody can be asked again for a rank that they had none of."
        )
        sentences.append("A tie is shared.")
    return sentences


# Joker


def _picking() -> list[str]:
    return [
        "Then each in turn picks an unseen card from the nearest player before them who has any.",
        "A pick that makes a pair is thrown away, and an empty hand is safe.",
    ]


def _picking_with_the_dealer() -> list[str]:
    return [
        "We each throw away our pairs, then take turns to pick an unseen card from the other's "
        "hand.",
        "A pick that makes a pair is thrown away.",
    ]


def _losing(rules: Rules) -> str:
    odd_card = "odd queen" if rules.old_maid else "Joker"
    return f"Whoever is left with the {odd_card} loses."
