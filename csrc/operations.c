/* Cards cross to Python as codes, so Python never holds a pointer to a node. */
#include "operations.h"

#include "list.h"

enum { JOKER_CODE = 52 };

static int codeOf(Card card)
{
    /* NO_SUIT % 4 is 0, which gives a Joker its code. */
    return (int)(4 * (card->rank - TWO) + card->suit % 4);
}

static enum Rank rankOf(int code)
{
    return (enum Rank)(TWO + code / 4);
}

static enum Suit suitOf(int code)
{
    return code == JOKER_CODE ? NO_SUIT : (enum Suit)(code % 4);
}

Deck pycards_from_codes(const uint8_t *codes, int count)
{
    Deck cards = createEmptyDeck();
    if (!cards || !pycards_allocate(cards, count)) {
        freeDeck(cards);
        return NULL;
    }
    for (Card card = cards->head; card; card = card->next) {
        int code = *codes++;
        card->rank = rankOf(code);
        card->suit = suitOf(code);
    }
    return cards;
}

int pycards_copy_codes(Deck cards, char *codes, int capacity)
{
    if (cards->size <= capacity)
        for (Card card = cards->head; card; card = card->next)
            *codes++ = (char)codeOf(card);
    return cards->size;
}

/* Resolves an index as Python does. Negative when it is out of range. */
static int placeOf(Deck cards, int index)
{
    return index < 0 ? index + cards->size : index < cards->size ? index : -1;
}

int pycards_peek(Deck cards, int index)
{
    int place = placeOf(cards, index);
    return place < 0 ? TOO_FEW : codeOf(cardAt(cards, place));
}

int pycards_draw(Deck cards)
{
    if (cards->size == 0)
        return TOO_FEW;
    struct deck top = takeTop(cards, 1);
    int code = codeOf(top.head);
    pycards_release(&top);
    return code;
}

int pycards_draw_at(Deck cards, int index)
{
    int place = placeOf(cards, index);
    if (place < 0)
        return TOO_FEW;
    struct deck above = takeTop(cards, place);
    int code = pycards_draw(cards);
    *cards = joined(above, *cards);
    return code;
}

static int flagIfFour(Deck hand, int rank)
{
    return pycards_count_rank(hand, rank) == 4 ? COMPLETES_FOUR : 0;
}

int pycards_draw_into(Deck cards, Deck hand)
{
    Card card = draw(cards);
    insertIntoHand(hand, card);
    return card ? codeOf(card) | flagIfFour(hand, (int)card->rank) : TOO_FEW;
}

int pycards_remove(Deck cards, int code)
{
    int place = 0;
    for (Card card = cards->head; card && codeOf(card) != code; card = card->next)
        place++;
    return pycards_draw_at(cards, place) < 0 ? TOO_FEW : DONE;
}

int pycards_insert_sorted(Deck hand, int code)
{
    if (hand->size >= MAX_CARDS)
        return TOO_MANY;
    Card card = createCard(rankOf(code), suitOf(code));
    insertIntoHand(hand, card);
    return card ? DONE : NO_MEMORY;
}

int pycards_cut(Deck cards, int count)
{
    if (count > cards->size)
        return TOO_FEW;
    struct deck top = takeTop(cards, count);
    *cards = joined(*cards, top);
    return DONE;
}

int pycards_deal(Deck cards, Deck empty, int count)
{
    if (count > cards->size)
        return TOO_FEW;
    *empty = takeTop(cards, count);
    return DONE;
}

int pycards_deal_into(Deck cards, Deck hand, int count)
{
    if (count > cards->size)
        return TOO_FEW;
    if (hand->size + count > MAX_CARDS)
        return TOO_MANY;
    dealCards(cards, hand, count);
    return DONE;
}

int pycards_move_all(Deck cards, Deck other, bool bottom)
{
    if (cards->size + other->size > MAX_CARDS)
        return TOO_MANY;
    *other = bottom ? joined(*other, *cards) : joined(*cards, *other);
    *cards = NO_CARDS;
    return DONE;
}

int pycards_count_rank(Deck cards, int rank)
{
    int count = 0;
    for (Card card = cards->head; card; card = card->next)
        count += (int)card->rank == rank;
    return count;
}

static struct deck takeRank(Deck cards, enum Rank rank)
{
    struct deck taken = NO_CARDS;
    cards->tail = NULL;
    for (Card *link = &cards->head, card; (card = *link);) {
        if (card->rank == rank) {
            *link = card->next;
            append(&taken, card);
        } else {
            link = &card->next;
            cards->tail = card;
        }
    }
    cards->size -= taken.size;
    return taken;
}

int pycards_move_rank(Deck cards, Deck hand, int rank)
{
    struct deck taken = takeRank(cards, (enum Rank)rank);
    int suits = 0;
    for (Card card = taken.head; card; card = card->next)
        suits |= 1 << codeOf(card) % 4;
    dealCards(&taken, hand, taken.size);
    return suits ? suits | flagIfFour(hand, rank) : 0;
}

int pycards_rank_bits(Deck cards)
{
    int bits = 0;
    for (Card card = cards->head; card; card = card->next)
        bits |= 1 << card->rank;
    return bits;
}

void pycards_move_pairs(Deck cards, Deck empty)
{
    int unseen[JOKER + 1] = {0};
    for (Card card = cards->head; card; card = card->next)
        unseen[card->rank]++;

    Card waiting[JOKER + 1] = {NULL}; /* by rank, the first card of an open pair */
    struct deck kept = NO_CARDS, pairs = NO_CARDS;
    for (Card card; (card = draw(cards));) {
        Card first = waiting[card->rank];
        unseen[card->rank]--;
        if (first) {
            card->next = first->next;
            first->next = card;
            if (pairs.tail == first)
                pairs.tail = card;
            pairs.size++;
            waiting[card->rank] = NULL;
        } else if (card->rank != JOKER && unseen[card->rank] > 0) {
            append(&pairs, card);
            waiting[card->rank] = card;
        } else {
            append(&kept, card);
        }
    }
    *cards = kept;
    *empty = pairs;
}

void pycards_sort_ace_low(Deck cards)
{
    struct deck aces = takeRank(cards, ACE);
    sort(cards);
    *cards = joined(aces, *cards);
}
