#include "envs.h"

#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "bots.h"

struct env {
    struct match match;
    int learner;
    uint64_t nextSeed;
};

struct envs {
    struct lineup lineup;
    int count;
    struct env each[];
};

struct envs *pycards_create_envs(const struct lineup *lineup, int count)
{
    size_t size = sizeof(struct envs) + (size_t)count * sizeof(struct env);
    struct envs *envs = malloc(size);
    if (envs) {
        memset(envs, 0, size);
        envs->lineup = *lineup;
        envs->count = count;
    }
    return envs;
}

void pycards_free_envs(struct envs *envs)
{
    free(envs);
}

void pycards_seed_env(struct envs *envs, int index, uint64_t seed)
{
    envs->each[index].nextSeed = seed;
}

static void playOpponents(struct env *env, const struct lineup *lineup)
{
    while (!env->match.game.isOver && env->match.game.turn != env->learner)
        pycards_play(&env->match, pycards_choose(&env->match, lineup->levels[0]));
}

/* Passes over any game that ends before the learner can move. */
static bool startGame(struct env *env, const struct lineup *lineup)
{
    for (int deals = 0; deals < MOST_DEALS; deals++) {
        pycards_deal_game(&env->match.game, lineup, env->nextSeed);
        pycards_forget(&env->match);
        seedBots(&env->match, env->nextSeed++);
        env->learner = (int)nextBelow(&env->match.rng, (uint32_t)lineup->players);
        playOpponents(env, lineup);
        if (!env->match.game.isOver)
            return true;
    }
    return false;
}

static int seatsOn(const struct env *env, int distance)
{
    int seat = env->learner + distance, players = env->match.game.players;
    return seat < players ? seat : seat - players;
}

/* Returns the reward, which is -1 for an action outside the mask. */
static double act(struct env *env, const struct lineup *lineup, int action)
{
    const struct game *game = &env->match.game;
    struct move move = {(uint8_t)(TWO + action % RANKS), (uint8_t)seatsOn(env, 1 + action / RANKS)};
    if (!isLegal(game, move))
        return -1;
    pycards_play(&env->match, move);
    playOpponents(env, lineup);
    return game->isOver ? pycards_share_of_win(game, env->learner, WHOLE_WIN) / (double)WHOLE_WIN : 0;
}

/* These two write one row, and return the start of the next. */

static uint8_t *observe(const struct env *env, uint8_t *restrict row)
{
    const struct game *game = &env->match.game;
    uint8_t inPlay[BY_RANK] = {0}, couldBe[BY_RANK];
    FOR_EACH_RANK (rank, game->rules.ranks)
        inPlay[rank] = game->laidDown[rank] < 4 ? 0xFF : 0;

    memcpy(row, game->seats[env->learner].held + TWO, RANKS);
    memcpy(row += RANKS, game->laidDown + TWO, RANKS);
    row += RANKS;
    *row++ = (uint8_t)game->pile.size;
    for (int distance = 0; distance < game->players; distance++) {
        int seat = seatsOn(env, distance);
        memcpy(row, env->match.memory[seat].exposed + TWO, RANKS);
        for (unsigned rank = 0; rank < BY_RANK; rank++)
            couldBe[rank] = inPlay[rank] & possibleCards(&env->match, seat, rank);
        memcpy(row += RANKS, couldBe + TWO, RANKS);
        row += RANKS;
        *row++ = (uint8_t)game->seats[seat].hand.size;
        *row++ = (uint8_t)game->seats[seat].books;
    }
    return row;
}

static int8_t *writeMask(const struct env *env, int8_t *restrict row)
{
    const struct game *game = &env->match.game;
    for (int distance = 1; distance < game->players; distance++) {
        unsigned open = game->isOver ? 0 : openRanks(game, seatsOn(env, distance));
        for (unsigned rank = TWO; rank <= ACE; rank++)
            *row++ = open >> rank & 1;
    }
    return row;
}

bool pycards_step_envs(struct envs *envs, const int8_t *actions, uint8_t *observations,
                       int8_t *masks, double *rewards, bool *ended)
{
    for (int index = 0; index < envs->count; index++) {
        struct env *env = &envs->each[index];
        if (actions[index] == NEXT_GAME && !startGame(env, &envs->lineup))
            return false;
        rewards[index] = actions[index] < 0 ? 0 : act(env, &envs->lineup, actions[index]);
        ended[index] = rewards[index] < 0 || env->match.game.isOver;
        observations = observe(env, observations);
        masks = writeMask(env, masks);
    }
    return true;
}
