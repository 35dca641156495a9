/* A second card.c, written from card.h alone, as an exercise might be. It has a
 * ShuffleCard only if WITH_SHUFFLE_CARD is defined. */
#include <stdio.h>
#include <stdlib.h>

#include "card.h"

Card createCard(enum Rank rank, enum Suit suit)
{
    if (rank < TWO || rank > JOKER || (unsigned)suit > NO_SUIT)
        return NULL;
    if ((rank == JOKER) != (suit == NO_SUIT))
        return NULL;
    Card card = malloc(sizeof(struct card));
    if (card)
        *card = (struct card){rank, suit, NULL};
    return card;
}

void freeCard(Card card)
{
    free(card);
}

enum Rank getRank(Card card)
{
    if (!card)
        return (enum Rank)0;
    return card->rank;
}

enum Suit getSuit(Card card)
{
    if (!card)
        return NO_SUIT;
    return card->suit;
}

Deck createEmptyDeck(void)
{
    return calloc(1, sizeof(struct deck));
}

/* Returns the deck with a new card at its bottom, or else frees it. */
static Deck withCard(Deck cards, enum Rank rank, enum Suit suit)
{
    Card card = cards ? createCard(rank, suit) : NULL;
    if (!card) {
        freeDeck(cards);
        return NULL;
    }
    addToBottom(cards, card);
    return cards;
}

Deck createFullDeck(void)
{
    Deck cards = createEmptyDeck();
    for (enum Suit suit = HEARTS; suit <= DIAMONDS; suit++) {
        cards = withCard(cards, ACE, suit);
        for (enum Rank rank = TWO; rank <= KING; rank++)
            cards = withCard(cards, rank, suit);
    }
    return cards;
}

Deck CreateDeck(void)
{
    return withCard(createFullDeck(), JOKER, NO_SUIT);
}

void freeDeck(Deck cards)
{
    while (deckSize(cards) > 0)
        freeCard(draw(cards));
    free(cards);
}

int deckSize(Deck cards)
{
    if (!cards)
        return 0;
    return cards->size;
}

static struct deck takeFromTop(Deck cards, int count)
{
    struct deck taken = {NULL, NULL, 0};
    while (taken.size < count)
        addToBottom(&taken, draw(cards));
    return taken;
}

void shuffle(Deck cards, int times)
{
    for (; cards && times > 0; times--) {
        struct deck top = takeFromTop(cards, (cards->size + 1) / 2);
        struct deck bottom = takeFromTop(cards, cards->size);
        while (top.size > 0) {
            addToBottom(cards, draw(&top));
            addToBottom(cards, draw(&bottom));
        }
    }
}

#ifdef WITH_SHUFFLE_CARD
static int randomBelow(uint64_t *state, int bound)
{
    for (int round = 0; round < 3; round++) {
        *state = *state * 6364136223846793005u + 1442695040888963407u;
        *state ^= *state >> 32;
    }
    return (int)(*state % (uint64_t)bound);
}

void ShuffleCard(Deck cards, uint64_t seed)
{
    struct deck shuffled = {NULL, NULL, 0};
    if (!cards)
        return;
    while (cards->size > 0) {
        for (int passed = randomBelow(&seed, cards->size); passed > 0; passed--)
            addToBottom(cards, draw(cards));
        addToBottom(&shuffled, draw(cards));
    }
    *cards = shuffled;
}
#endif

void sort(Deck cards)
{
    if (deckSize(cards) < 2)
        return;
    struct deck left = takeFromTop(cards, cards->size / 2);
    struct deck right = takeFromTop(cards, cards->size);
    sort(&left);
    sort(&right);
    while (left.size > 0 || right.size > 0) {
        if (!right.head || (left.head && left.head->rank <= right.head->rank))
            addToBottom(cards, draw(&left));
        else
            addToBottom(cards, draw(&right));
    }
}

Card draw(Deck cards)
{
    if (deckSize(cards) == 0)
        return NULL;
    Card card = cards->head;
    cards->head = card->next;
    cards->size--;
    if (cards->size == 0)
        cards->tail = NULL;
    card->next = NULL;
    return card;
}

void insertIntoHand(Deck hand, Card newCard)
{
    if (!hand || !newCard)
        return;
    Card above = NULL;
    Card below = hand->head;
    while (below && below->rank <= newCard->rank) {
        above = below;
        below = below->next;
    }
    newCard->next = below;
    if (above)
        above->next = newCard;
    else
        hand->head = newCard;
    if (!below)
        hand->tail = newCard;
    hand->size++;
}

void addToBottom(Deck cards, Card newCard)
{
    if (!cards || !newCard)
        return;
    newCard->next = NULL;
    if (cards->tail)
        cards->tail->next = newCard;
    else
        cards->head = newCard;
    cards->tail = newCard;
    cards->size++;
}

void dealCards(Deck startingDeck, Deck hand, int numberOfCards)
{
    if (!hand || hand == startingDeck)
        return;
    for (; numberOfCards > 0 && deckSize(startingDeck) > 0; numberOfCards--)
        insertIntoHand(hand, draw(startingDeck));
}

void printDeck(Deck cards)
{
    const char *ranks[] = {"",      "",     "two", "three", "four",  "five", "six", "seven",
                           "eight", "nine", "ten", "jack",  "queen", "king", "ace", "joker"};
    const char *suits[] = {"hearts", "spades", "clubs", "diamonds"};
    if (!cards)
        return;
    for (Card card = cards->head; card; card = card->next) {
        fputs(ranks[card->rank], stdout);
        if (card->rank != JOKER)
            printf(" %s", suits[card->suit]);
        fputs(getRank(card->next) == card->rank ? ", " : "\n", stdout);
    }
    fflush(stdout);
}
