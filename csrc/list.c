/* Where nodes come from and go to. Each is a malloc block of its own, even as a
 * spare, so nodes may pass to and from a card.c that uses malloc and free. */
#include "list.h"

#include <stdlib.h>

enum { SUIT_SIZE = 13, PACK_SIZE = 52 };

/* Reusing freed nodes makes a new deck several times cheaper than malloc does.
 * The spares are shared without a lock, so only a build that makes one call at
 * a time, as the Python extension does, may define PYCARDS_SPARE_NODES. */
#ifdef PYCARDS_SPARE_NODES
static struct deck spares;

static struct deck takeSpares(int count)
{
    return takeTop(&spares, count < spares.size ? count : spares.size);
}

static void keepSpares(Deck nodes)
{
    int room = PYCARDS_SPARE_NODES - spares.size;
    if (nodes->size <= room) { /* the usual case, sooner */
        spares = joined(*nodes, spares);
        *nodes = NO_CARDS;
    } else {
        spares = joined(takeTop(nodes, room), spares);
    }
}
#else
#define takeSpares(count) NO_CARDS
#define keepSpares(nodes) ((void)0)
#endif

bool pycards_allocate(Deck nodes, int count)
{
    *nodes = takeSpares(count);
    while (nodes->size < count) {
        Card node = malloc(sizeof *node);
        if (!node) {
            pycards_release(nodes);
            return false;
        }
        append(nodes, node);
    }
    return true;
}

bool pycards_allocate_packs(Deck nodes, int packs, int jokers)
{
    if (!pycards_allocate(nodes, PACK_SIZE * packs + jokers))
        return false;
    Card card = nodes->head;
    for (int run = 0; run < 4 * packs; run++) {
        for (int pips = 1; pips <= SUIT_SIZE; pips++, card = card->next) {
            card->rank = pips == 1 ? ACE : (enum Rank)pips;
            card->suit = (enum Suit)(run % 4);
        }
    }
    for (; card; card = card->next) {
        card->rank = JOKER;
        card->suit = NO_SUIT;
    }
    return true;
}

void pycards_release(Deck nodes)
{
    keepSpares(nodes);
    for (Card node = nodes->head, next; node; node = next) {
        next = node->next;
        free(node);
    }
    *nodes = NO_CARDS;
}

void pycards_release_one(Card node)
{
#ifdef PYCARDS_SPARE_NODES
    if (spares.size < PYCARDS_SPARE_NODES) {
        spares = joined(onlyCard(node), spares);
        return;
    }
#endif
    free(node);
}
