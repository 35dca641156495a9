/* Steps the environments under the sanitizers, with every array of just the size that
 * envs.h asks for. The Python tests check what is written there. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/envs.h"
#include "engine/gofish.h"
#include "generator.h"

#define CHECK(condition) \
    ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

enum { GAMES = 2, OPPONENTS = EXPERT + 1, SETUPS = 600 };

static int below(struct generator *rng, int bound)
{
    return (int)nextBelow(rng, (uint32_t)bound);
}

static struct lineup randomLineup(struct generator *rng)
{
    struct lineup lineup = {.players = 2 + below(rng, 5)};
    int ranks = 4 + below(rng, 10);
    lineup.rules.ranks = ((1u << ranks) - 1) << TWO;
    lineup.rules.pairs = below(rng, 2);
    lineup.rules.hand_size = 1 + below(rng, ranks * 2 / lineup.players);
    lineup.rules.refill = 1 + below(rng, 13);
    lineup.rules.end_when_empty = below(rng, 4) == 0;
    return lineup;
}

/* Nearly always a legal one. Now and then it is any byte, even for a game that has ended. */
static int8_t randomAction(const struct envs *envs, int game, struct generator *rng)
{
    if (below(rng, 100) == 0)
        return (int8_t)(below(rng, 256) - 128);
    if (envs->ended[game])
        return NEXT_GAME;
    int choices = RANKS * (envs->lineups->players - 1);
    for (;;) {
        int action = below(rng, choices);
        if (envs->masks[game * choices + action])
            return (int8_t)action;
    }
}

static void stepAtRandom(const struct envs *envs, struct generator *rng)
{
    for (int game = 0; game < GAMES; game++) {
        envs->nextSeeds[game] = UINT64_MAX - (uint64_t)below(rng, 1000);
        envs->ended[game] = true;
    }
    for (int step = 0; step < 200; step++) {
        for (int game = 0; game < GAMES; game++)
            envs->actions[game] = randomAction(envs, game, rng);
        CHECK(pycards_step_envs(envs));
        CHECK(envs->steps[0] < MOST_STEPS);
    }
}

static void testOneSetup(struct generator *rng)
{
    struct lineup lineups[OPPONENTS] = {randomLineup(rng)};
    for (int level = 1; level < OPPONENTS; level++) {
        lineups[level] = lineups[0];
        lineups[level].levels[0] = (enum level)level;
    }
    size_t players = (size_t)lineups[0].players;
    struct envs envs = {
        .count = GAMES,
        .episodes = pycards_create_episodes(GAMES),
        .lineups = lineups,
        .lineupCount = OPPONENTS,
        .isSelfPlay = below(rng, 2),
        .mostDeals = 10000,
        .actions = (int8_t[GAMES]){0},
        .nextSeeds = (uint64_t[GAMES]){0},
        .steps = (int32_t[GAMES]){0},
        .played = (int8_t[GAMES * MOST_STEPS]){0},
        .observations = calloc(GAMES, 27 + 28 * players),
        .masks = calloc(GAMES, RANKS * (players - 1)),
        .seats = (int8_t[GAMES]){0},
        .rewards = (double[GAMES]){0},
        .shares = calloc(GAMES * players, sizeof(double)),
        .ended = (bool[GAMES]){0},
    };
    stepAtRandom(&envs, rng);
    free(envs.observations);
    free(envs.masks);
    free(envs.shares);
    pycards_free_episodes(envs.episodes);
}

int main(void)
{
    struct generator rng = generatorFromSeed(1);
    for (int setup = 0; setup < SETUPS; setup++)
        testOneSetup(&rng);
    printf("checked %d setups\n", SETUPS);
}
