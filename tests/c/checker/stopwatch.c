/* Times the card.c that it is linked with. Each line of output has a piece of work, a size of
 * deck, and the nanoseconds of processor time that it took once. timing.py reads them. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "card.h"

/* A batch is many different decks, so that the processor cannot learn one's branches. */
enum { PACK = 52, BATCH_CARDS = 200 * PACK, LARGE = 20 * PACK, ROUNDS = 9, MOST_SECONDS = 60 };

static struct deck decks[BATCH_CARDS / PACK];

/* Makes decks of random cards, the same in every program. The last batch is never freed, or the
 * order in which its work left the nodes would decide where these lie in memory. */
static void layOut(int size)
{
    static uint32_t state = 1;
    for (Deck deck = decks; deck < decks + BATCH_CARDS / size; deck++) {
        *deck = (struct deck){NULL, NULL, 0};
        for (Card *link = &deck->head; deck->size < size; deck->size++) {
            state = state * 1664525u + 1013904223u;
            unsigned code = (state >> 16) % PACK;
            Card card = malloc(sizeof *card);
            if (!card)
                exit(EXIT_FAILURE);
            *card = (struct card){(enum Rank)(TWO + code / 4), (enum Suit)(code % 4), NULL};
            deck->tail = *link = card;
            link = &card->next;
        }
    }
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

static void timeDecksOf(int size)
{
    timeWork("draw, addToBottom each card", rotate, size);
    timeWork("draw, insertIntoHand each card", insertEach, size);
    timeWork("dealCards, all of them", dealAll, size);
    timeWork("shuffle, once", riffleOnce, size);
    timeWork("ShuffleCard", shuffleRandomly, size);
    timeWork("sort", sort, size);
}

int main(void)
{
    alarm(MOST_SECONDS);
    timeWork("createFullDeck, freeDeck", createAndFree, PACK);
    timeDecksOf(PACK);
    timeDecksOf(LARGE);
    return EXIT_SUCCESS;
}
