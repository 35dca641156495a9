/* Reading a whole deck, which none of this changes. */
#include "codes.h"
#include "list.h"
#include "operations.h"

int pycards_copy_codes(Deck cards, uint8_t *codes, int capacity)
{
    if (cards->size <= capacity)
        for (Card card = cards->head; card; card = card->next)
            *codes++ = (uint8_t)codeOf(card);
    return cards->size;
}

int pycards_copy_range(Deck cards, Deck empty, int start, int count)
{
    if (!pycards_allocate(empty, count))
        return NO_MEMORY;
    Card card = count > 0 ? cardAt(cards, start) : NULL;
    for (Card copy = empty->head; copy; copy = copy->next, card = card->next) {
        copy->rank = card->rank;
        copy->suit = card->suit;
    }
    return DONE;
}

int pycards_copy_matching(Deck cards, Deck empty, uint64_t wanted)
{
    if (!pycards_allocate(empty, pycards_count(cards, wanted)))
        return NO_MEMORY;
    /* An unwanted card is copied over. That beats a branch, which would be mispredicted. */
    for (Card card = cards->head, copy = empty->head; copy; card = card->next) {
        copy->rank = card->rank;
        copy->suit = card->suit;
        copy = wanted >> codeOf(card) & 1 ? copy->next : copy;
    }
    return DONE;
}

int pycards_count(Deck cards, uint64_t wanted)
{
    int count = 0;
    for (Card card = cards->head; card; card = card->next)
        count += (int)(wanted >> codeOf(card) & 1);
    return count;
}

bool pycards_has(Deck cards, const uint8_t *codes, int count)
{
    int unclaimed[CODES] = {0};
    for (Card card = cards->head; card; card = card->next)
        unclaimed[codeOf(card)]++;
    for (int place = 0; place < count; place++)
        if (unclaimed[codes[place]]-- == 0)
            return false;
    return true;
}

int64_t pycards_total(Deck cards, const int64_t *numbers)
{
    int64_t total = 0; /* Values keeps its numbers too small to overflow this */
    for (Card card = cards->head; card; card = card->next)
        total += numbers[codeOf(card)];
    return total;
}
