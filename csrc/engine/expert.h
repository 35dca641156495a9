/* Internal: the expert, which rates each legal ask with a small learned network. */
#ifndef PYCARDS_EXPERT_H
#define PYCARDS_EXPERT_H

#include "expert_inputs.h"
#include "match.h"

enum { MOST_ASKS = RANKS * (MOST_SEATS - 1) };
enum { MOST_IN_GROUP = 40 }; /* with room for those that the trainer adds for its critic */

/* Some inputs. Most are zero at any time, and those are left out. */
struct group {
    int count;
    struct {
        int16_t input, value;
    } each[MOST_IN_GROUP];
};

/* The legal asks of the seat to move, by target and then by rank. An ask's inputs are in
 * four groups, three of which it shares with other asks. */
struct choice {
    int count;
    struct move moves[MOST_ASKS];
    struct group ofGame, ofTarget[MOST_SEATS], ofRank[BY_RANK], ofAsk[MOST_ASKS];
};

static inline void put(struct group *group, int input, int value)
{
    group->each[group->count].input = (int16_t)input;
    group->each[group->count].value = (int16_t)value;
    group->count += value != 0;
}

/* Looks only at what the seat to move may know. The game must not be over. */
void pycards_describe(const struct match *match, struct choice *choice);

/* Gives each ask of the choice a score, and the higher the better. */
void pycards_score(const struct game *game, const struct choice *choice, int64_t *scores);

#endif
