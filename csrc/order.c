/* Changing a deck's order. The uniform shuffle is in scatter.c. */
#include "codes.h"
#include "generator.h"
#include "list.h"
#include "operations.h"

int pycards_cut(Deck cards, int count)
{
    if (count > cards->size)
        return TOO_FEW;
    struct deck top = takeTop(cards, count);
    *cards = joined(*cards, top);
    return DONE;
}

void pycards_reverse(Deck cards)
{
    Card above = NULL;
    for (Card card = cards->head, next; card; card = next) {
        next = card->next;
        card->next = above;
        above = card;
    }
    *cards = (struct deck){above, cards->head, cards->size};
}

/* `places` gives each code a place below CODES. The cards are dealt to a pile
 * for each place, and the piles are joined, which is stable. */
void pycards_sort_by(Deck cards, const uint8_t *places)
{
    struct card above[CODES];
    Card last[CODES];
    uint64_t used = 0; /* a bit a pile, to skip the empty ones */
    for (int place = 0; place < CODES; place++)
        last[place] = &above[place];
    for (Card card = cards->head; card; card = card->next) {
        int place = places[codeOf(card)];
        last[place]->next = card;
        last[place] = card;
        used |= (uint64_t)1 << place;
    }

    Card *link = &cards->head;
    for (; used; used &= used - 1) {
        int place = lowestSetBit(used);
        *link = above[place].next;
        cards->tail = last[place];
        link = &cards->tail->next;
    }
    *link = NULL;
}

int pycards_arrange(Deck cards, const uint8_t *codes, int count)
{
    if (count != cards->size || !pycards_has(cards, codes, count))
        return CHANGED;

    struct deck piles[CODES] = {{NULL, NULL, 0}};
    for (Card card; (card = draw(cards));)
        append(&piles[codeOf(card)], card);
    for (int place = 0; place < count; place++)
        append(cards, draw(&piles[codes[place]]));
    return DONE;
}

static bool isTooLong(Deck cards, int times)
{
    return (int64_t)cards->size * times > MOST_RIFFLED;
}

int pycards_riffle(Deck cards, int times)
{
    if (isTooLong(cards, times))
        return TOO_MANY;
    shuffle(cards, times);
    return DONE;
}

/* Adds the bits in twos, then in fours, then in bytes, and then adds the bytes. */
static int countOnes(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* Draws a random bit for each card, lowest bits first, and counts the zeros. */
static int countZeros(int cards, struct generator rng)
{
    int zeros = cards;
    for (int left = cards; left > 0; left -= 64) {
        int unused = left < 64 ? 64 - left : 0;
        zeros -= countOnes(nextBits(&rng) << unused);
    }
    return zeros;
}

/* The model of Gilbert, Shannon and Reeds: a fair bit for each place says which
 * packet fills it, so the zeros also say where to cut. Seeded orders are
 * permanent, and pycards/_deck/backends/seeded.py gives the same. */
static void riffleByHand(Deck cards, struct generator *rng)
{
    int size = cards->size;
    Card top = takeTop(cards, countZeros(size, *rng)).head;
    Card packets[2] = {top, cards->head};
    struct card above;
    Card last = &above;
    uint64_t bits = 0;
    for (int place = 0; place < size; place++, bits >>= 1) {
        if (place % 64 == 0)
            bits = nextBits(rng);
        Card card = packets[bits & 1];
        packets[bits & 1] = card->next;
        last->next = card;
        last = card;
    }
    last->next = NULL;
    *cards = (struct deck){above.next, last, size};
}

static int rifflesByHand(Deck cards, int times, struct generator rng)
{
    if (isTooLong(cards, times))
        return TOO_MANY;
    while (cards->size > 1 && times-- > 0)
        riffleByHand(cards, &rng);
    return DONE;
}

int pycards_riffle_seeded(Deck cards, int times, uint64_t seed)
{
    return rifflesByHand(cards, times, generatorFromSeed(seed));
}

int pycards_riffle_keyed(Deck cards, int times, const uint8_t *key)
{
    return rifflesByHand(cards, times, generatorFromKey(key));
}
