/* A first try at card.c, with mistakes of every kind. test_checker.py says which. */
#include <stdio.h>
#include <stdlib.h>

#include "card.h"

Card createCard(enum Rank rank, enum Suit suit)
{
    Card card = malloc(sizeof(struct card));
    card->rank = rank;
    card->suit = suit;
    card->next = NULL;
    return card;
}

void freeCard(Card card)
{
    free(card);
}

enum Rank getRank(Card card)
{
    return card->rank;
}

enum Suit getSuit(Card card)
{
    return card->suit;
}

Deck createEmptyDeck()
{
    Deck deck = malloc(sizeof(struct deck));
    deck->head = deck->tail = NULL;
    deck->size = 0;
    return deck;
}

void addToBottom(Deck deck, Card card)
{
    if (deck->head == NULL)
        deck->head = card;
    else
        deck->tail->next = card;
    deck->tail = card;
    deck->size++;
}

Deck createFullDeck()
{
    Deck deck = createEmptyDeck();
    for (int suit = HEARTS; suit <= DIAMONDS; suit++)
        for (int rank = TWO; rank <= ACE; rank++)
            addToBottom(deck, createCard(rank, suit));
    return deck;
}

void freeDeck(Deck deck)
{
    for (Card card = deck->head; card != NULL; card = card->next)
        free(card);
    free(deck);
}

int deckSize(Deck deck)
{
    return deck->size;
}

Card draw(Deck deck)
{
    Card top = deck->head;
    if (top == NULL)
        return NULL;
    deck->head = top->next;
    top->next = NULL;
    deck->size--;
    return top;
}

void shuffle(Deck deck, int times)
{
    int unused;
    while (times-- > 0 && deck->size > 1) {
        Card middle = deck->head;
        for (int i = 1; i < (deck->size + 1) / 2; i++)
            middle = middle->next;
        Card upper = deck->head, lower = middle->next;
        middle->next = NULL;
        deck->head = deck->tail = NULL;
        deck->size = 0;
        while (upper != NULL) {
            Card next = upper->next;
            addToBottom(deck, upper);
            upper = next;
            if (lower != NULL) {
                next = lower->next;
                addToBottom(deck, lower);
                lower = next;
            }
        }
        deck->tail->next = NULL;
    }
}

Card merge(Card left, Card right)
{
    Card dummy = malloc(sizeof(struct card));
    Card last = dummy;
    while (left != NULL && right != NULL) {
        Card *lower = left->rank < right->rank ? &left : &right;
        last = last->next = *lower;
        *lower = last->next;
    }
    last->next = left != NULL ? left : right;
    return dummy->next;
}

Card mergeSort(Card head, int size)
{
    if (size < 2)
        return head;
    Card middle = head;
    for (int i = 1; i < size / 2; i++)
        middle = middle->next;
    Card second = middle->next;
    middle->next = NULL;
    return merge(mergeSort(head, size / 2), mergeSort(second, size - size / 2));
}

void sort(Deck deck)
{
    deck->head = mergeSort(deck->head, deck->size);
    for (Card card = deck->head; card != NULL; card = card->next)
        deck->tail = card;
}

void insertIntoHand(Deck hand, Card card)
{
    Card *link = &hand->head;
    while (*link != NULL && (*link)->rank <= card->rank)
        link = &(*link)->next;
    card->next = *link;
    *link = card;
    if (card->next == NULL)
        hand->tail = card;
    hand->size++;
}

void dealCards(Deck deck, Deck hand, int count)
{
    for (int i = 0; i < count; i++)
        insertIntoHand(hand, draw(deck));
}

void printDeck(Deck deck)
{
    for (Card card = deck->head; card != NULL; card = card->next)
        printf("%d of %d\n", card->rank, card->suit);
}

int main()
{
    printDeck(createFullDeck());
}
