/* Times the card.c that it is linked with. Each line of output has a piece of work, a size of
 * deck, and the nanoseconds of processor time that it took once. timing.py reads them. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "card.h"

/* A batch is many different decks, so that the processor cannot learn one's branches. */
enum { PACK = 52, BATCH_CARDS = 200 * PACK, LARGE = 20 * PACK, ROUNDS = 9 };

static struct deck decks[BATCH_CARDS / PACK];
static Card nodes[BATCH_CARDS];

/* Links the nodes into decks of random cards, the same in every program. */
static void layOut(int size)
{
    static uint32_t state = 1;
    for (int place = 0; place < BATCH_CARDS; place++) {
        state = state * 1664525u + 1013904223u;
        unsigned code = (state >> 16) % PACK;
        Card next = (place + 1) % size ? nodes[place + 1] : NULL;
        *nodes[place] = (struct card){(enum Rank)(TWO + code / 4), (enum Suit)(code % 4), next};
    }
    for (int top = 0; top < BATCH_CARDS; top += size)
        decks[top / size] = (struct deck){nodes[top], nodes[top + size - 1], size};
}

static void createAndFree(Deck unused)
{
    (void)unused;
    freeDeck(createFullDeck());
}

static void rotate(Deck deck)
{
    for (int left = deck->size; left > 0; left--)
        addToBottom(deck, draw(deck));
}

static void insertEach(Deck deck)
{
    struct deck hand = {NULL, NULL, 0};
    while (deck->size > 0)
        insertIntoHand(&hand, draw(deck));
}

static void dealAll(Deck deck)
{
    struct deck hand = {NULL, NULL, 0};
    dealCards(deck, &hand, deck->size);
}

static void riffleOnce(Deck deck)
{
    shuffle(deck, 1);
}

static void shuffleRandomly(Deck deck)
{
    static uint64_t seed;
    ShuffleCard(deck, seed++);
}

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static void timeWork(const char *name, void (*work)(Deck), int size)
{
    int count = BATCH_CARDS / size;
    for (int round = 0; round < ROUNDS; round++) {
        layOut(size);
        double start = nanoseconds();
        for (int deck = 0; deck < count; deck++)
            work(&decks[deck]);
        /* Not on stdout, where the file under test may print. */
        fprintf(stderr, "TIME\t%s\t%d\t%f\n", name, size, (nanoseconds() - start) / count);
    }
}

int main(void)
{
    for (int place = 0; place < BATCH_CARDS; place++)
        if (!(nodes[place] = malloc(sizeof(struct card))))
            return EXIT_FAILURE;

    timeWork("createFullDeck, freeDeck", createAndFree, PACK);
    for (int size = PACK; size <= LARGE; size += LARGE - PACK) {
        timeWork("draw, addToBottom each card", rotate, size);
        timeWork("draw, insertIntoHand each card", insertEach, size);
        timeWork("dealCards, all of them", dealAll, size);
        timeWork("shuffle, once", riffleOnce, size);
        timeWork("ShuffleCard", shuffleRandomly, size);
        timeWork("sort", sort, size);
    }
    return EXIT_SUCCESS;
}
