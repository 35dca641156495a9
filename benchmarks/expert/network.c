#include "network.h"

#include <math.h>

typedef int mask __attribute__((vector_size(sizeof(vector))));

static const float NEGLIGIBLE_SLOPE = 1e-6f;

static inline void addScaled(struct row *sums, const struct row *row, float scale)
{
    for (int part = 0; part < VECTORS; part++)
        sums->part[part] += scale * row->part[part];
}

/* The row, with a zero wherever the unit is not above zero. */
static inline struct row whereActive(const struct row *units, const struct row *row)
{
    struct row kept;
    for (int part = 0; part < VECTORS; part++)
        kept.part[part] = (vector)((units->part[part] > 0) & (mask)row->part[part]);
    return kept;
}

static inline float dot(const struct row *left, const struct row *right)
{
    vector lanes = {0};
    for (int part = 0; part < VECTORS; part++)
        lanes += left->part[part] * right->part[part];
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

static inline void addGroup(struct row *restrict sums, const struct row *weights,
                            const struct group *group)
{
    for (int place = 0; place < group->count; place++)
        addScaled(sums, &weights[group->each[place].input], group->each[place].value);
}

static inline void creditGroup(struct row *restrict gradient, const struct row *slopes,
                               const struct group *group)
{
    for (int place = 0; place < group->count; place++)
        addScaled(&gradient[group->each[place].input], slopes, group->each[place].value);
}

void forward(const float *network, struct rating *rating)
{
    const struct row *weights = (const struct row *)network;
    const struct choice *choice = &rating->choice;
    struct row ofGame = {0};
    addGroup(&ofGame, weights, &choice->ofGame);

    struct row ofTarget = {0};
    for (int ask = 0; ask < choice->count; ask++) {
        struct move move = choice->moves[ask];
        if (ask == 0 || move.target != choice->moves[ask - 1].target) {
            ofTarget = ofGame;
            addGroup(&ofTarget, weights, &choice->ofTarget[move.target]);
        }
        struct row units = ofTarget;
        addGroup(&units, weights, &choice->ofRank[move.rank]);
        addGroup(&units, weights, &choice->ofAsk[ask]);
        struct row rectified = whereActive(&units, &units);
        rating->units[ask] = units;
        rating->scores[ask] = dot(&rectified, &weights[OUTPUT]);
    }
}

void backward(const float *network, const struct rating *rating, const float *slopes,
              float *gradient)
{
    const struct row *weights = (const struct row *)network;
    const struct choice *choice = &rating->choice;
    struct row *rows = (struct row *)gradient;
    struct row ofGame = {0};
    for (int ask = 0; ask < choice->count; ask++) {
        if (fabsf(slopes[ask]) < NEGLIGIBLE_SLOPE)
            continue;
        const struct row *units = &rating->units[ask];
        struct row rectified = whereActive(units, units);
        addScaled(&rows[OUTPUT], &rectified, slopes[ask]);

        struct row activeOutputs = whereActive(units, &weights[OUTPUT]);
        struct row ofAsk = {0};
        addScaled(&ofAsk, &activeOutputs, slopes[ask]);
        creditGroup(rows, &ofAsk, &choice->ofAsk[ask]);
        creditGroup(rows, &ofAsk, &choice->ofRank[choice->moves[ask].rank]);
        creditGroup(rows, &ofAsk, &choice->ofTarget[choice->moves[ask].target]);
        addScaled(&ofGame, &ofAsk, 1);
    }
    creditGroup(rows, &ofGame, &choice->ofGame);
}
