"""A user's subclasses, whose attributes have the names of a game's own.

Release 1.3.0 wrote subclasses_1.3.pickle from `stored()`. Never remake it.
"""

from pycards.games import GoFish, Joker


class Diary(GoFish):
    def __init__(self, seed):
        super().__init__(seed)
        self.history = []
        self.rules = "no peeking"

    def play(self, move, target=None):
        self.history.append(int(move))
        return super().play(move, target)


class Family(Joker):
    pass


def stored():
    diary = Diary(1)
    for _ in range(3):
        diary.play(diary.legal_moves[0])
    family = Family(1)
    family.rules = ["youngest first"]
    return diary, family
