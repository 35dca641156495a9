"""The functions and enum constants of ``card.h``, as cffi gives them, and cffi's ``ffi``.

C's rules apply: free what you create, and never use what you have freed. A mistake here can
crash the interpreter, which no other part of pycards can. docs/c.md says who owns what.
"""

from ._extension import C_UNAVAILABLE

if C_UNAVAILABLE:
    raise ImportError(f"pycards.c needs the C extension, but {C_UNAVAILABLE}", name=__name__)

from ._native import ffi as ffi
from ._native import lib

HEARTS = lib.HEARTS
SPADES = lib.SPADES
CLUBS = lib.CLUBS
DIAMONDS = lib.DIAMONDS
NO_SUIT = lib.NO_SUIT

TWO = lib.TWO
THREE = lib.THREE
FOUR = lib.FOUR
FIVE = lib.FIVE
SIX = lib.SIX
SEVEN = lib.SEVEN
EIGHT = lib.EIGHT
NINE = lib.NINE
TEN = lib.TEN
JACK = lib.JACK
QUEEN = lib.QUEEN
KING = lib.KING
ACE = lib.ACE
JOKER = lib.JOKER

createCard = lib.createCard
freeCard = lib.freeCard
getRank = lib.getRank
getSuit = lib.getSuit
createEmptyDeck = lib.createEmptyDeck
createFullDeck = lib.createFullDeck
CreateDeck = lib.CreateDeck
freeDeck = lib.freeDeck
deckSize = lib.deckSize
shuffle = lib.shuffle
ShuffleCard = lib.ShuffleCard
sort = lib.sort
draw = lib.draw
insertIntoHand = lib.insertIntoHand
addToBottom = lib.addToBottom
dealCards = lib.dealCards
printDeck = lib.printDeck

del lib, C_UNAVAILABLE
