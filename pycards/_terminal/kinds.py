"""One description of each game, which the dialogues and the screens ask."""

from dataclasses import dataclass, replace

from ..games import GoFish, Joker, Rules


@dataclass(frozen=True)
class GameKind:
    title: str
    game_class: type[GoFish] | type[Joker]
    book_noun: str  # for the cards of one rank that are laid down together
    has_asks: bool  # a move asks somebody for a rank, or else picks an unseen card
    has_pile: bool
    has_levels: bool  # of computer
    odd_card: str | None  # whoever is left with it loses; with none, most books wins


_GO_FISH = GameKind(
    "Go Fish", GoFish, "book", has_asks=True, has_pile=True, has_levels=True, odd_card=None
)
_JOKER = GameKind(
    "Joker", Joker, "pair", has_asks=False, has_pile=False, has_levels=False, odd_card="Joker"
)
_PAIRS = replace(_GO_FISH, book_noun="pair")
_OLD_MAID = replace(_JOKER, title="Old Maid", odd_card="odd queen")


def kind_of(game: str, rules: Rules) -> GameKind:
    if game == "joker":
        return _OLD_MAID if rules.old_maid else _JOKER
    return _PAIRS if rules.pairs else _GO_FISH
