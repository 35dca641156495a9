/* The classic deck. ShuffleCard is in scatter.c. Nothing else belongs here, so
 * that a card.c written from card.h alone can take this one's place. */
#include "card.h"

#include <stdio.h>
#include <stdlib.h>

#include "list.h"

Card createCard(enum Rank rank, enum Suit suit)
{
    bool ordinary = rank >= TWO && rank <= ACE && (unsigned)suit <= DIAMONDS;
    bool joker = rank == JOKER && suit == NO_SUIT;
    struct deck node;
    if (!(ordinary || joker) || !pycards_allocate(&node, 1))
        return NULL;
    node.head->rank = rank;
    node.head->suit = suit;
    return node.head;
}

void freeCard(Card card)
{
    if (card)
        pycards_release_one(card);
}

enum Rank getRank(Card card)
{
    return card ? card->rank : (enum Rank)0;
}

enum Suit getSuit(Card card)
{
    return card ? card->suit : NO_SUIT;
}

Deck createEmptyDeck(void)
{
    Deck cards = malloc(sizeof *cards);
    if (cards)
        *cards = NO_CARDS;
    return cards;
}

static Deck createPack(int jokers)
{
    Deck cards = createEmptyDeck();
    if (cards && pycards_allocate_packs(cards, 1, jokers))
        return cards;
    freeDeck(cards);
    return NULL;
}

Deck createFullDeck(void)
{
    return createPack(0);
}

Deck CreateDeck(void)
{
    return createPack(1);
}

void freeDeck(Deck cards)
{
    if (!cards)
        return;
    pycards_release(cards);
    free(cards);
}

int deckSize(Deck cards)
{
    return cards ? cards->size : 0;
}

/* A chain of cards whose tail links to NULL. Unlike a deck it has no size, so
 * it fits in two registers. */
struct run {
    Card head, tail;
};

/* Cuts two or more cards in the middle and returns the bottom half. The top
 * half takes an odd card. */
static struct run cutInHalf(struct run *cards)
{
    Card slow = cards->head;
    for (Card fast = slow->next; fast && fast->next; fast = fast->next->next)
        slow = slow->next;
    struct run bottom = {slow->next, cards->tail};
    slow->next = NULL;
    cards->tail = slow;
    return bottom;
}

static void riffle(Deck cards)
{
    struct run top = {cards->head, cards->tail};
    struct run bottom = cutInHalf(&top);
    for (Card upper = top.head, lower = bottom.head; lower;) {
        Card nextUpper = upper->next;
        Card nextLower = lower->next;
        upper->next = lower;
        lower->next = nextUpper;
        upper = nextUpper;
        lower = nextLower;
    }
    cards->tail = cards->size % 2 ? top.tail : bottom.tail;
}

void shuffle(Deck cards, int times)
{
    if (deckSize(cards) < 2)
        return;
    for (int done = 0; done < times; done++)
        riffle(cards);
}

/* Neither run may be empty. Ties take the left one, which keeps sort stable. */
static struct run merge(struct run left, struct run right)
{
    Card head, *link = &head;
    for (;;) {
        if (right.head->rank < left.head->rank) {
            *link = right.head;
            link = &right.head->next;
            right.head = *link;
            if (!right.head) {
                *link = left.head;
                return (struct run){head, left.tail};
            }
        } else {
            *link = left.head;
            link = &left.head->next;
            left.head = *link;
            if (!left.head) {
                *link = right.head;
                return (struct run){head, right.tail};
            }
        }
    }
}

static struct run mergeSort(struct run cards)
{
    if (cards.head == cards.tail)
        return cards;
    struct run bottom = cutInHalf(&cards);
    return merge(mergeSort(cards), mergeSort(bottom));
}

void sort(Deck cards)
{
    if (!cards)
        return;
    struct run sorted = mergeSort((struct run){cards->head, cards->tail});
    cards->head = sorted.head;
    cards->tail = sorted.tail;
}

Card draw(Deck cards)
{
    Card top = cards ? cards->head : NULL;
    if (!top)
        return NULL;
    cards->head = top->next;
    if (--cards->size == 0)
        cards->tail = NULL;
    top->next = NULL;
    return top;
}

void insertIntoHand(Deck hand, Card newCard)
{
    if (!hand || !newCard)
        return;
    Card *link = &hand->head;
    while (*link && (*link)->rank <= newCard->rank)
        link = &(*link)->next;
    newCard->next = *link;
    *link = newCard;
    if (!newCard->next)
        hand->tail = newCard;
    hand->size++;
}

void addToBottom(Deck cards, Card newCard)
{
    if (cards && newCard)
        append(cards, newCard);
}

void dealCards(Deck startingDeck, Deck hand, int numberOfCards)
{
    if (numberOfCards > deckSize(startingDeck))
        numberOfCards = deckSize(startingDeck);
    if (!hand || hand == startingDeck || numberOfCards < 1)
        return;
    /* Sorting and merging puts each card where insertIntoHand would, even in
     * an unsorted hand, and is not quadratic. */
    struct deck dealt = takeTop(startingDeck, numberOfCards);
    struct run all = mergeSort((struct run){dealt.head, dealt.tail});
    if (hand->size > 0)
        all = merge((struct run){hand->head, hand->tail}, all);
    *hand = (struct deck){all.head, all.tail, hand->size + numberOfCards};
}

void printDeck(Deck cards)
{
    static const char *const rankNames[] = {
        "two", "three", "four", "five",  "six",  "seven", "eight",
        "nine", "ten",  "jack", "queen", "king", "ace",   "joker",
    };
    static const char *const suitNames[] = {" hearts", " spades", " clubs", " diamonds", ""};

    for (Card card = cards ? cards->head : NULL; card; card = card->next) {
        bool runGoesOn = card->next && card->next->rank == card->rank;
        printf("%s%s%s", rankNames[card->rank - TWO], suitNames[card->suit],
               runGoesOn ? ", " : "\n");
    }
    fflush(stdout); /* or Python's callers would see nothing until they exit */
}
