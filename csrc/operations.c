/* Moving cards into and out of a deck, and finding one or reaching it by its index. */
#include "operations.h"

#include <stdlib.h>

#include "codes.h"
#include "list.h"

/* Resolves an index as Python does. Negative when it is out of range. */
static int placeOf(Deck cards, int index)
{
    if (index < 0)
        return index + cards->size;
    return index < cards->size ? index : -1;
}

int pycards_peek(Deck cards, int index)
{
    int place = placeOf(cards, index);
    return place < 0 ? TOO_FEW : codeOf(cardAt(cards, place));
}

static bool allocateCards(Deck nodes, const uint8_t *codes, int count)
{
    if (!pycards_allocate(nodes, count))
        return false;
    for (Card card = nodes->head; card; card = card->next)
        setCode(card, *codes++);
    return true;
}

int pycards_fill(Deck cards, const uint8_t *codes, int count)
{
    struct deck fresh;
    if (!allocateCards(&fresh, codes, count))
        return NO_MEMORY;
    pycards_release(cards);
    *cards = fresh;
    return DONE;
}

int pycards_insert(Deck cards, int index, const uint8_t *codes, int count)
{
    struct deck fresh;
    if (cards->size + count > MAX_CARDS)
        return TOO_MANY;
    if (!allocateCards(&fresh, codes, count))
        return NO_MEMORY;
    if (index >= cards->size) {
        if (count == 1)
            addToBottom(cards, fresh.head);
        else
            *cards = joined(*cards, fresh);
    } else {
        int place = placeOf(cards, index);
        struct deck above = takeTop(cards, place < 0 ? 0 : place);
        *cards = joined(joined(above, fresh), *cards);
    }
    return DONE;
}

int pycards_set(Deck cards, int index, int code)
{
    int place = placeOf(cards, index);
    if (place < 0)
        return TOO_FEW;
    setCode(cardAt(cards, place), (uint8_t)code);
    return DONE;
}

/* Resolves one end of a slice as Python does. */
static int endOf(Deck cards, int index, int step)
{
    int lowest = step < 0 ? -1 : 0;
    int highest = cards->size + lowest;
    int place = index < 0 ? index + cards->size : index;
    if (place < lowest)
        return lowest;
    return place > highest ? highest : place;
}

int pycards_find(Deck cards, int code, int start, int stop)
{
    int place = endOf(cards, start, 1);
    int end = endOf(cards, stop, 1);
    if (place >= end)
        return TOO_FEW;
    for (Card card = cardAt(cards, place); place < end; card = card->next, place++)
        if (codeOf(card) == code)
            return place;
    return TOO_FEW;
}

int pycards_set_slice(Deck cards, int start, int stop, int step, const uint8_t *codes, int count)
{
    int first = endOf(cards, start, step);
    int end = endOf(cards, stop, step);
    int span = step < 0 ? first - end : end - first;
    int covered = span > 0 ? (span - 1) / abs(step) + 1 : 0;
    bool deletes = count < 0;
    struct deck fresh;
    if (step != 1 && !deletes && count != covered)
        return UNEQUAL;
    if (cards->size - covered + count > MAX_CARDS)
        return TOO_MANY;
    if (!allocateCards(&fresh, codes, deletes ? 0 : count))
        return NO_MEMORY;
    if (step < 0) { /* the same cards, from the top down */
        first = covered > 0 ? first + (covered - 1) * step : 0;
        pycards_reverse(&fresh);
    }

    struct deck above = takeTop(cards, first);
    for (int done = 0; done < covered; done++) {
        if (done > 0)
            above = joined(above, takeTop(cards, abs(step) - 1));
        freeCard(draw(cards));
        addToBottom(&above, draw(&fresh)); /* nothing, once the fresh cards run out */
    }
    *cards = joined(joined(above, fresh), *cards);
    return DONE;
}

static bool isSortedByRank(Deck hand)
{
    for (Card card = hand->head; card && card->next; card = card->next)
        if (card->rank > card->next->rank)
            return false;
    return true;
}

int pycards_insert_sorted(Deck hand, int code)
{
    struct deck node;
    if (!isSortedByRank(hand))
        return UNSORTED;
    if (hand->size >= MAX_CARDS)
        return TOO_MANY;
    if (!pycards_allocate(&node, 1))
        return NO_MEMORY;
    setCode(node.head, (uint8_t)code);
    insertIntoHand(hand, node.head);
    return DONE;
}

int pycards_insert_sorted_by(Deck hand, int code, const uint8_t *places)
{
    int index = 0;
    int previous = 0;
    for (Card card = hand->head; card; card = card->next) {
        int place = places[codeOf(card)];
        if (place >= CODES)
            return CHANGED;
        if (place < previous)
            return UNSORTED;
        index += place <= places[code];
        previous = place;
    }
    return pycards_insert(hand, index, &(uint8_t){(uint8_t)code}, 1);
}

int pycards_draw_at(Deck cards, int index)
{
    int place = placeOf(cards, index);
    if (place < 0)
        return TOO_FEW;
    struct deck above = takeTop(cards, place);
    Card drawn = draw(cards);
    int code = codeOf(drawn);
    *cards = joined(above, *cards);
    freeCard(drawn);
    return code;
}

static int removeOne(Deck cards, int code)
{
    int place = 0;
    for (Card card = cards->head; card && codeOf(card) != code; card = card->next)
        place++;
    return pycards_draw_at(cards, place) < 0 ? TOO_FEW : DONE;
}

int pycards_remove(Deck cards, const uint8_t *codes, int count)
{
    if (count == 1)
        return removeOne(cards, *codes);
    if (!pycards_has(cards, codes, count))
        return TOO_FEW;

    int wanted[CODES] = {0};
    for (int place = 0; place < count; place++)
        wanted[codes[place]]++;
    struct deck kept = NO_CARDS;
    struct deck removed = NO_CARDS;
    for (Card card; (card = draw(cards));) {
        int code = codeOf(card);
        append(wanted[code] > 0 ? &removed : &kept, card);
        wanted[code]--;
    }
    *cards = kept;
    pycards_release(&removed);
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
    if (!isSortedByRank(hand))
        return UNSORTED;
    dealCards(cards, hand, count);
    return DONE;
}

int pycards_deal_round(Deck cards, Deck *hands, int players, int size)
{
    int64_t count = size < 0 ? cards->size : (int64_t)players * size;
    if (count > cards->size)
        return TOO_FEW;
    for (int player = 0; count > 0; count--) {
        *hands[player] = joined(*hands[player], takeTop(cards, 1));
        player = player + 1 < players ? player + 1 : 0;
    }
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

void pycards_move_matching(Deck cards, Deck empty, uint64_t wanted)
{
    struct deck taken = NO_CARDS;
    cards->tail = NULL;
    for (Card *link = &cards->head, card; (card = *link);) {
        if (wanted >> codeOf(card) & 1) {
            *link = card->next;
            append(&taken, card);
        } else {
            link = &card->next;
            cards->tail = card;
        }
    }
    cards->size -= taken.size;
    *empty = taken;
}

void pycards_move_pairs(Deck cards, Deck empty)
{
    int unseen[JOKER + 1] = {0};
    for (Card card = cards->head; card; card = card->next)
        unseen[card->rank]++;

    Card waiting[JOKER + 1] = {NULL}; /* by rank, the first card of an open pair */
    struct deck kept = NO_CARDS;
    struct deck pairs = NO_CARDS;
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
