/* Runs the engine under the sanitizers. The Python tests check which moves it makes. */
#include <stdio.h>

#include "engine/batch.h"
#include "engine/bots.h"

#undef malloc
#undef free

#define CHECK(condition) \
    ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

static bool isOutOfMemory;

void *failingMalloc(size_t size)
{
    return isOutOfMemory ? NULL : malloc(size);
}

void countingFree(void *block)
{
    free(block);
}

static int below(struct generator *rng, int bound)
{
    return (int)nextBelow(rng, (uint32_t)bound);
}

static struct lineup randomLineup(struct generator *rng)
{
    for (;;) {
        struct lineup lineup = {.players = 2 + below(rng, 5)};
        lineup.rules.pairs = below(rng, 2);
        lineup.rules.hand_size = 1 + below(rng, 13);
        lineup.rules.refill = 1 + below(rng, 13);
        lineup.rules.end_when_empty = below(rng, 4) == 0;
        int cards = 0, odds = 1 + below(rng, 13);
        for (int rank = TWO; rank <= ACE; rank++) {
            unsigned isInPack = below(rng, 8) < odds;
            lineup.rules.ranks |= isInPack << rank;
            cards += 4 * (int)isInPack;
        }
        for (int seat = 0; seat < lineup.players; seat++)
            lineup.levels[seat] = (enum level)below(rng, 3);
        if (lineup.players * lineup.rules.hand_size <= cards)
            return lineup;
    }
}

/* Checks the list's links, and adds its cards to the counts by rank. */
static void countCards(const struct deck *cards, int *counts)
{
    int size = 0;
    Card last = NULL;
    for (Card card = cards->head; card; last = card, card = card->next, size++)
        counts[card->rank]++;
    CHECK(size == cards->size && last == cards->tail);
}

static void checkEveryCard(const struct game *game)
{
    int counts[BY_RANK] = {0};
    countCards(&game->pile, counts);
    for (int seat = 0; seat < game->players; seat++) {
        int held[BY_RANK] = {0};
        countCards(&game->seats[seat].hand, held);
        for (int rank = TWO; rank <= ACE; rank++) {
            CHECK(held[rank] == game->seats[seat].held[rank]);
            counts[rank] += held[rank];
        }
    }
    for (int rank = TWO; rank <= ACE; rank++)
        CHECK(counts[rank] + game->laidDown[rank] == (game->rules.ranks >> rank & 1 ? 4 : 0));
}

static void testOneGame(const struct lineup *lineup, uint64_t seed)
{
    struct match match;
    struct log log = {.count = 0};
    pycards_deal_logged_game(&match.game, lineup, seed, &log);
    pycards_forget(&match);
    seedBots(&match, seed);
    while (checkEveryCard(&match.game), !match.game.isOver) {
        struct move move = pycards_choose(&match, lineup->levels[match.game.turn]);
        CHECK(isLegal(&match.game, move) && match.asks < 150);
        pycards_play(&match, move);
    }
    CHECK(log.count >= lineup->players + 2 * match.asks && log.count <= MOST_EVENTS);
}

static void testBatches(const struct lineup *lineup)
{
    uint8_t codes[FULL_PACK], impossible[] = {255, 255};
    int cards = 0, shares = 0;
    for (int code = 0; code < FULL_PACK; code++)
        if (lineup->rules.ranks >> (TWO + code / 4) & 1)
            codes[cards++] = (uint8_t)code;
    struct tally tally = {.asks = 0};
    uint8_t seatings[2 * MOST_SEATS];
    for (int seat = 0; seat < 2 * lineup->players; seat++)
        seatings[seat] = (uint8_t)((seat + seat / lineup->players) % lineup->players);
    pycards_play_deals(lineup, seatings, 2, UINT64_MAX - 1, 4, 1, &tally);
    pycards_play_deals(lineup, seatings, 2, UINT64_MAX, 2, lineup->players, &tally);
    CHECK(pycards_play_on(lineup, codes, cards, NULL, 0, 1, 3, &tally));
    CHECK(!pycards_play_on(lineup, codes, cards - 1, NULL, 0, 1, 3, &tally));
    CHECK(!pycards_play_on(lineup, impossible, 2, NULL, 0, 1, 3, &tally));
    CHECK(!pycards_play_on(lineup, codes, cards, impossible, 1, 1, 3, &tally));
    for (int bot = 0; bot < lineup->players; bot++)
        shares += tally.shares[bot];
    CHECK(shares == (7 + 2 * lineup->players) * WHOLE_WIN);
}

int main(void)
{
    struct generator rng = generatorFromSeed(1);
    int lineups = 0;
    for (; lineups < 1500; lineups++) {
        struct lineup lineup = randomLineup(&rng);
        isOutOfMemory = true; /* games need none */
        testOneGame(&lineup, nextBits(&rng));
        testBatches(&lineup);
        isOutOfMemory = false;
    }
    printf("checked %d lineups\n", lineups);
}
