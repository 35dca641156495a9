/* The uniform shuffle, by the method of Rao and Sandelius: a random byte sends
 * each card to one of 256 piles, each pile is shuffled in turn, and the piles
 * are joined. No step favours any card, so every order is equally likely.
 *
 * Seeded orders are permanent: the constants, and the order in which random
 * bits are used, must never change. pycards/_deck/backends/seeded.py does the same.
 */
#include "codes.h"
#include "generator.h"
#include "list.h"
#include "operations.h"

enum { PILES = 256, FEW_CARDS = 8 };

static bool hasFewCards(Card cards)
{
    for (int seen = 0; cards && seen < FEW_CARDS; seen++)
        cards = cards->next;
    return !cards;
}

/* Each function below shuffles a chain of one or more cards, hangs it beneath
 * `last`, and returns the new last card, whose own link is left to the caller. */

/* Inserts each card at a random place among those before it. */
static Card insertAtRandom(Card cards, Card last, struct generator *rng)
{
    Card above = last;
    Card rest = cards->next;
    above->next = cards;
    last = cards;
    for (uint32_t placed = 1; rest; placed++) {
        Card card = rest;
        Card before = above;
        rest = rest->next;
        for (uint32_t steps = nextBelow(rng, placed + 1); steps > 0; steps--)
            before = before->next;
        card->next = before->next;
        before->next = card;
        if (before == last)
            last = card;
    }
    return last;
}

static Card scatter(Card cards, Card last, struct generator *rng);

static Card shuffleChain(Card cards, Card last, struct generator *rng)
{
    return hasFewCards(cards) ? insertAtRandom(cards, last, rng) : scatter(cards, last, rng);
}

static Card scatter(Card cards, Card last, struct generator *rng)
{
    Card piles[PILES] = {NULL};
    uint64_t used[PILES / 64] = {0}; /* a bit a pile, to skip the empty ones */

    while (cards) {
        uint64_t bits = nextBits(rng);
        for (int byte = 0; byte < 8 && cards; byte++, bits >>= 8) {
            unsigned pile = bits & 0xFF;
            Card card = cards;
            cards = card->next;
            card->next = piles[pile];
            piles[pile] = card;
            used[pile / 64] |= (uint64_t)1 << pile % 64;
        }
    }
    for (int group = 0; group < PILES / 64; group++) {
        for (uint64_t left = used[group]; left; left &= left - 1) {
            Card pile = piles[64 * group + lowestSetBit(left)];
            if (pile->next) {
                last = shuffleChain(pile, last, rng);
            } else {
                last->next = pile;
                last = pile;
            }
        }
    }
    return last;
}

static void shuffleDeck(Deck cards, struct generator rng)
{
    if (deckSize(cards) < 2)
        return;
    struct card above;
    cards->tail = shuffleChain(cards->head, &above, &rng);
    cards->tail->next = NULL;
    cards->head = above.next;
}

void pycards_shuffle_seeded(Deck cards, uint64_t seed)
{
    shuffleDeck(cards, generatorFromSeed(seed));
}

void pycards_shuffle_keyed(Deck cards, const uint8_t *key)
{
    shuffleDeck(cards, generatorFromKey(key));
}

/* Weak, so that it gives way to one in a replaced card.c. That one would have
 * orders of its own, which is why decks and games do not call it. */
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((weak))
#endif
void ShuffleCard(Deck cards, uint64_t seed)
{
    pycards_shuffle_seeded(cards, seed);
}
