#include "envs.h"

#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "bots.h"

/* In an observation, the values before the seats', and those of each seat. */
enum { SHARED_VALUES = 2 * RANKS + 1, SEAT_VALUES = 2 * RANKS + 2 };

struct episode {
    struct match match;
    enum level opponent;
    int learner; /* in self-play, the seat to move, or at the end the one that moved last */
    bool isPlaying;
    bool isForfeit; /* by an action outside the mask */
};

struct episode *pycards_create_episodes(int count)
{
    size_t size = (size_t)count * sizeof(struct episode);
    struct episode *episodes = malloc(size);
    if (episodes)
        memset(episodes, 0, size);
    return episodes;
}

void pycards_free_episodes(struct episode *episodes)
{
    free(episodes);
}

/* Playing */

/* Its numbers are kept apart from the shuffle's and the bots', so it changes no game. */
static const struct lineup *drawLineup(const struct envs *envs, uint64_t seed)
{
    struct generator rng = generatorFromSeed(seed ^ ((uint64_t)1 << 63));
    return &envs->lineups[nextBelow(&rng, (uint32_t)envs->lineupCount)];
}

static void playToTheLearner(const struct envs *envs, struct episode *episode)
{
    struct match *match = &episode->match;
    if (envs->isSelfPlay && !match->game.isOver)
        episode->learner = match->game.turn;
    while (!match->game.isOver && match->game.turn != episode->learner)
        pycards_play(match, pycards_choose(match, episode->opponent));
    episode->isPlaying = !match->game.isOver;
}

static void dealEpisode(const struct envs *envs, struct episode *episode, uint64_t seed)
{
    const struct lineup *lineup = drawLineup(envs, seed);
    struct match *match = &episode->match;
    pycards_deal_game(&match->game, lineup, seed);
    pycards_forget(match);
    seedBots(match, seed);
    episode->opponent = lineup->levels[0];
    episode->learner = (int)nextBelow(&match->rng, (uint32_t)lineup->players);
    episode->isForfeit = false;
    playToTheLearner(envs, episode);
}

/* Passes over any game that ends before the learner can move. */
static bool startEpisode(const struct envs *envs, size_t index)
{
    struct episode *episode = &envs->episodes[index];
    envs->steps[index] = 0;
    for (int deals = 0; deals < envs->mostDeals; deals++) {
        dealEpisode(envs, episode, envs->nextSeeds[index]++);
        if (episode->isPlaying)
            return true;
    }
    return false;
}

static int seatsOn(const struct episode *episode, int distance)
{
    int players = episode->match.game.players;
    int seat = episode->learner + distance;
    return seat < players ? seat : seat - players;
}

static void act(const struct envs *envs, size_t index, int8_t action)
{
    struct episode *episode = &envs->episodes[index];
    int8_t *played = envs->played + index * MOST_STEPS;
    played[envs->steps[index]++] = action;

    struct move move = {
        .rank = (uint8_t)(TWO + action % RANKS),
        .target = (uint8_t)seatsOn(episode, 1 + action / RANKS),
    };
    if (isLegal(&episode->match.game, move)) {
        pycards_play(&episode->match, move);
        playToTheLearner(envs, episode);
    } else {
        episode->isForfeit = true;
        episode->isPlaying = false;
    }
}

/* Reporting */

/* Returns the place after them. */
static uint8_t *writeRanks(uint8_t *restrict row, const uint8_t *byRank)
{
    memcpy(row, byRank + TWO, RANKS);
    return row + RANKS;
}

static void writeObservation(const struct episode *episode, uint8_t *restrict row)
{
    const struct match *match = &episode->match;
    const struct game *game = &match->game;
    uint8_t inPlay[BY_RANK] = {0}; /* as a mask of bits */
    FOR_EACH_RANK (rank, game->rules.ranks)
        inPlay[rank] = game->laidDown[rank] < 4 ? 0xFF : 0;

    row = writeRanks(row, game->seats[episode->learner].held);
    row = writeRanks(row, game->laidDown);
    *row++ = (uint8_t)game->pile.size;
    for (int distance = 0; distance < game->players; distance++) {
        int seat = seatsOn(episode, distance);
        uint8_t possible[BY_RANK];
        for (unsigned rank = 0; rank < BY_RANK; rank++)
            possible[rank] = inPlay[rank] & possibleCards(match, seat, rank);
        row = writeRanks(row, match->memory[seat].held);
        row = writeRanks(row, possible);
        *row++ = (uint8_t)game->seats[seat].hand.size;
        *row++ = (uint8_t)game->seats[seat].books;
    }
}

static void writeMask(const struct episode *episode, int8_t *restrict row)
{
    const struct game *game = &episode->match.game;
    int8_t *place = row;
    for (int distance = 1; distance < game->players; distance++) {
        unsigned open = game->isOver ? 0 : openRanks(game, seatsOn(episode, distance));
        for (unsigned rank = TWO; rank <= ACE; rank++)
            *place++ = open >> rank & 1;
    }
    if (game->isOver)
        row[0] = 1; /* as a softmax over no actions is NaN */
}

static void writeShares(const struct episode *episode, double *restrict row)
{
    const struct game *game = &episode->match.game;
    for (int seat = 0; seat < game->players; seat++) {
        int share = game->isOver ? pycards_share_of_win(game, seat, WHOLE_WIN) : 0;
        row[seat] = share / (double)WHOLE_WIN;
    }
    if (episode->isForfeit)
        row[episode->learner] = -1;
}

static void writeRows(const struct envs *envs, size_t index)
{
    const struct episode *episode = &envs->episodes[index];
    size_t players = (size_t)episode->match.game.players;
    size_t observationSize = SHARED_VALUES + SEAT_VALUES * players;
    size_t maskSize = RANKS * (players - 1);
    double *shares = envs->shares + index * players;

    writeObservation(episode, envs->observations + index * observationSize);
    writeMask(episode, envs->masks + index * maskSize);
    writeShares(episode, shares);
    envs->seats[index] = (int8_t)episode->learner;
    envs->rewards[index] = shares[episode->learner];
    envs->ended[index] = !episode->isPlaying;
}

bool pycards_step_envs(const struct envs *envs)
{
    for (size_t index = 0; index < (size_t)envs->count; index++) {
        int8_t action = envs->actions[index];
        if (action == NEXT_GAME) {
            if (!startEpisode(envs, index))
                return false;
            writeRows(envs, index);
        } else if (action >= 0 && envs->episodes[index].isPlaying) {
            act(envs, index, action);
            writeRows(envs, index);
        }
    }
    return true;
}
