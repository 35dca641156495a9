/* A deck of playing cards as a singly linked list.
 *
 * A call with a NULL argument or a count below one does nothing and takes no
 * ownership. Only the create functions allocate: they return NULL when memory
 * runs out, and leak nothing. Threads may use different decks at once.
 *
 * Your own card.c can replace the one here; docs/your-card.md shows how. The
 * rest of the library works on the same lists, so besides what each function says:
 *
 * - Define every function below, though ShuffleCard is optional. Make any
 *   others static, and leave this header as it is.
 * - Print nothing, except in printDeck.
 * - Take each card from its own call of malloc, and give it back with free.
 *   The library frees cards that you made, and you free cards that it made.
 * - Leave head, tail and size right after every call, and tail->next NULL.
 *   Keep nothing else about a deck: the library changes those fields too, and
 *   passes decks that createEmptyDeck never made (but never to freeDeck).
 * - Move cards by relinking them. Never copy one, or change its rank or suit.
 * - A deck may have 100,000 cards, which is too many to recurse once for each.
 */
#ifndef PYCARDS_CARD_H
#define PYCARDS_CARD_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum Suit { HEARTS, SPADES, CLUBS, DIAMONDS, NO_SUIT };

enum Rank {
    TWO = 2, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN,
    JACK, QUEEN, KING, ACE, JOKER
};

/* Read the fields freely, but change them only through the functions below. */
typedef struct card {
    enum Rank rank;
    enum Suit suit;
    struct card *next; /* the card beneath, or NULL */
} *Card;

typedef struct deck {
    Card head; /* the top card, or NULL */
    Card tail; /* the bottom card, or NULL */
    int size;
} *Deck;

/* The caller owns the card. NULL also means that there is no such card: a
 * Joker takes NO_SUIT, and no other rank does. */
Card createCard(enum Rank rank, enum Suit suit);

/* Frees a card that the caller owns, never one that is in a deck. */
void freeCard(Card card);

enum Rank getRank(Card card); /* 0 for NULL */
enum Suit getSuit(Card card); /* NO_SUIT for NULL */

/* The caller owns each new deck, and a deck owns its cards. */
Deck createEmptyDeck(void);
Deck createFullDeck(void); /* 52 cards: suits in enum order, each ace to king */
Deck CreateDeck(void);     /* the same 52, then one Joker */

/* Frees the deck and every card still in it. */
void freeDeck(Deck cards);

int deckSize(Deck cards); /* 0 for NULL */

/* Perfect riffles, which are not random: eight restore 52 cards. Each cuts the
 * deck in half, and then takes a card from each half in turn. The top half
 * takes an odd card, and the top card stays on top. */
void shuffle(Deck cards, int times);

/* A uniform shuffle. The order depends only on the seed and the number of
 * cards, and is the same as that of Python's Deck.shuffle(seed).
 *
 * scatter.c supplies this. A card.c may have its own (except on Windows), with
 * other orders. Those who call ShuffleCard then get that one, while Python's
 * decks and games keep their seeded orders. */
void ShuffleCard(Deck cards, uint64_t seed);

/* A stable merge sort by rank, lowest on top: two low, ace high, Jokers last.
 * Stable means that cards of one rank keep their order. */
void sort(Deck cards);

/* Removes the top card, which the caller then owns, and whose next is NULL.
 * Returns NULL when the deck is empty. */
Card draw(Deck cards);

/* Puts a card that the caller owns before the first one of higher rank, or
 * else at the bottom. The hand, which need not be sorted, then owns it. */
void insertIntoHand(Deck hand, Card newCard);

/* Puts a card that the caller owns beneath the others. The deck then owns it. */
void addToBottom(Deck cards, Card newCard);

/* The same as insertIntoHand(hand, draw(startingDeck)), numberOfCards times or
 * until the deck is empty. Dealing a deck into itself does nothing. */
void dealCards(Deck startingDeck, Deck hand, int numberOfCards);

/* Prints a line for each run of one rank: "eight hearts, eight diamonds", or
 * "joker, joker". Names are those of the enums, in lower case, and every line
 * ends in a newline. It writes to stdout, and flushes it. */
void printDeck(Deck cards);

#ifdef __cplusplus
}
#endif

#endif
