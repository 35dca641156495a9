/* Plays games on the engine, and works out what a learner should take from them. */
#include "practice.h"

#include <math.h>

#include "critic.h"
#include "engine/bots.h"
#include "network.h"

enum { MOST_STEPS = 150, WHOLE_WIN = 60, MEASURED_GAMES = 50 };

static const float LAMBDA = 0.7f;       /* how much of a surprise is felt one move earlier */
static const float LIKELY = 0.02f;      /* the critic saves time by rating no ask with less chance */
static const float MARGIN_SHARE = 0.4f; /* of the reward; the rest is for the win itself */
static const float HOPELESS = 16;       /* an ask that scores this far below the best has no chance */

/* One move by a network. A learner's are kept until the game is over. */
struct step {
    int seat;
    struct rating actor;
    float chances[MOST_ASKS];
    int taken; /* the ask's place in the actor's choice */
    struct rating critic;
    int places[MOST_ASKS]; /* in the actor's choice, of each ask in the critic's */
};

/* Playing */

static float uniform(struct generator *rng)
{
    return (float)(nextBits(rng) >> 40) / (1 << 24);
}

static float sigmoid(float score)
{
    return 1 / (1 + expf(-score));
}

static void softmax(const float *scores, int count, float *chances)
{
    float best = scores[0];
    for (int ask = 1; ask < count; ask++)
        best = scores[ask] > best ? scores[ask] : best;
    float total = 0;
    for (int ask = 0; ask < count; ask++) {
        float behind = best - scores[ask];
        chances[ask] = behind < HOPELESS ? expf(-behind) : 0;
        total += chances[ask];
    }
    for (int ask = 0; ask < count; ask++)
        chances[ask] /= total;
}

static int pickByChance(const float *chances, int count, struct generator *rng)
{
    float left = uniform(rng);
    int picked = 0;
    for (int ask = 0; ask < count && left >= 0; ask++) {
        if (chances[ask] > 0) /* even if rounding has left the total short of 1 */
            picked = ask;
        left -= chances[ask];
    }
    return picked;
}

static struct move decide(struct match *match, const struct player *player, struct step *step)
{
    if (player->carelessness > 0 && uniform(&match->rng) < player->carelessness)
        return pycards_choose(match, EASY);
    if (!player->network)
        return pycards_choose(match, player->level);

    struct choice *choice = &step->actor.choice;
    pycards_describe(match, choice);
    forward(player->network, &step->actor);
    softmax(step->actor.scores, choice->count, step->chances);
    step->seat = match->game.turn;
    step->taken = pickByChance(step->chances, choice->count, &match->rng);
    return choice->moves[step->taken];
}

/* Has the critic rate the ask that was taken, and those that were likely. */
static void criticize(const struct match *match, const int *kinds, const float *critic,
                      struct step *step)
{
    const struct choice *every = &step->actor.choice;
    struct choice *likely = &step->critic.choice;
    likely->ofGame = every->ofGame;
    for (int seat = 0; seat < match->game.players; seat++)
        likely->ofTarget[seat] = every->ofTarget[seat];
    likely->count = 0;
    for (int ask = 0; ask < every->count; ask++) {
        if (step->chances[ask] < LIKELY && ask != step->taken)
            continue;
        struct move move = every->moves[ask];
        likely->ofRank[move.rank] = every->ofRank[move.rank];
        likely->ofAsk[likely->count] = every->ofAsk[ask];
        likely->moves[likely->count] = move;
        step->places[likely->count++] = ask;
    }
    tellSecrets(match, kinds, likely);
    forward(critic, &step->critic);
}

/* Learning */

/* From 0 to 1. The margin says more about the play than the win alone does. */
static float rewardOf(const struct game *game, int seat)
{
    int mostBooks = 0;
    for (int other = 0; other < game->players; other++)
        if (other != seat && game->seats[other].books > mostBooks)
            mostBooks = game->seats[other].books;
    float margin = sigmoid((float)(game->seats[seat].books - mostBooks) / 2);
    float win = (float)pycards_share_of_win(game, seat, WHOLE_WIN) / WHOLE_WIN;
    return MARGIN_SHARE * margin + (1 - MARGIN_SHARE) * win;
}

/* Each ask gains by how much better than the rest the critic thinks it. The one that was taken
 * also gains by the surprise, which makes up for the critic's mistakes. */
static void teachActor(const struct step *step, const float *advantages, float surprise,
                       const float *actor, const struct lesson *lesson)
{
    int count = step->actor.choice.count;
    float meanScore = 0;
    for (int ask = 0; ask < count; ask++)
        meanScore += step->chances[ask] * step->actor.scores[ask];

    float slopes[MOST_ASKS];
    for (int ask = 0; ask < count; ask++) {
        float entropyBonus = lesson->curiosity * (meanScore - step->actor.scores[ask]);
        slopes[ask] = step->chances[ask] * (advantages[ask] + entropyBonus - surprise);
    }
    slopes[step->taken] += surprise;
    backward(actor, &step->actor, slopes, lesson->actorGradient);
}

/* Takes the worth of what followed a step, and returns that of what followed the seat's last. */
static float learnFrom(const struct step *step, float outcome, const float *actor,
                       const struct lesson *lesson)
{
    int rated = step->critic.choice.count;
    float values[MOST_ASKS];
    float weightedValues = 0;
    float ratedChance = 0;
    float surprise = 0;
    float criticSlopes[MOST_ASKS] = {0};
    for (int ask = 0; ask < rated; ask++) {
        values[ask] = sigmoid(step->critic.scores[ask]);
        weightedValues += step->chances[step->places[ask]] * values[ask];
        ratedChance += step->chances[step->places[ask]];
        if (step->places[ask] == step->taken) {
            surprise = outcome - values[ask];
            criticSlopes[ask] = surprise;
        }
    }
    backward(lesson->critic, &step->critic, criticSlopes, lesson->criticGradient);

    float expected = weightedValues / ratedChance;
    float advantages[MOST_ASKS] = {0};
    for (int ask = 0; ask < rated; ask++)
        advantages[step->places[ask]] = values[ask] - expected;
    teachActor(step, advantages, surprise, actor, lesson);
    return expected + LAMBDA * surprise;
}

/* Games */

static void startMatch(struct match *match, const struct lineup *lineup, uint64_t seed)
{
    pycards_deal_game(&match->game, lineup, seed);
    pycards_forget(match);
    seedBots(match, seed);
}

static void playAndLearn(struct match *match, const struct player *const *seated,
                         const struct lesson *lesson)
{
    static _Thread_local struct step steps[MOST_STEPS + 1]; /* too large for a stack */
    const struct game *game = &match->game;
    int kinds[MOST_SEATS];
    for (int seat = 0; seat < game->players; seat++)
        kinds[seat] = seated[seat]->kind;

    struct step *step = steps;
    while (!game->isOver) {
        const struct player *player = seated[game->turn];
        struct move move = decide(match, player, step);
        if (player->isLearning)
            criticize(match, kinds, lesson->critic, step++);
        pycards_play(match, move);
    }

    float outcomes[MOST_SEATS];
    for (int seat = 0; seat < game->players; seat++)
        outcomes[seat] = rewardOf(game, seat);
    while (step > steps) {
        step--;
        const float *actor = seated[step->seat]->network;
        outcomes[step->seat] = learnFrom(step, outcomes[step->seat], actor, lesson);
    }
}

double play_games(const struct lineup *lineup, const struct player *players, uint64_t seed,
                  int games, const struct lesson *lesson)
{
    double wins = 0;
    for (; games > 0; games--, seed++) {
        int firstSeat = (int)(seed % (unsigned)lineup->players);
        const struct player *seated[MOST_SEATS];
        for (int place = 0; place < lineup->players; place++)
            seated[(firstSeat + place) % lineup->players] = &players[place];

        struct match match;
        startMatch(&match, lineup, seed);
        playAndLearn(&match, seated, lesson);
        wins += pycards_share_of_win(&match.game, firstSeat, WHOLE_WIN) / (double)WHOLE_WIN;
    }
    return wins;
}

static void measureGroup(const struct group *group, float *squares, float *counts)
{
    for (int place = 0; place < group->count; place++) {
        float value = group->each[place].value;
        squares[group->each[place].input] += value * value;
        counts[group->each[place].input]++;
    }
}

void measure_inputs(const struct lineup *lineup, float *squares, float *counts)
{
    for (uint64_t seed = 0; seed < MEASURED_GAMES; seed++) {
        struct match match;
        startMatch(&match, lineup, seed);
        while (!match.game.isOver) {
            struct choice choice;
            pycards_describe(&match, &choice);
            measureGroup(&choice.ofGame, squares, counts);
            for (int ask = 0; ask < choice.count; ask++) {
                measureGroup(&choice.ofTarget[choice.moves[ask].target], squares, counts);
                measureGroup(&choice.ofRank[choice.moves[ask].rank], squares, counts);
                measureGroup(&choice.ofAsk[ask], squares, counts);
            }
            pycards_play(&match, pycards_choose(&match, NORMAL));
        }
    }
}
