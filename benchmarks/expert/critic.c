#include "critic.h"

#include "practice.h"

enum { MISS, CATCH, LUCKY_DRAW, OUTCOMES };

enum {
    MY_SHARES = 7,     /* none, or one to three that are secret or shown */
    THEIR_SHARES = 20, /* up to four, in one hand or more, secret or shown */
    SPREADS = MY_SHARES * THEIR_SHARES,
};

/* The critic's own inputs. Each name is the first of a run, of which one or a few are set. */
enum {
    RANKS_BY_SPREAD = OUTPUT + 1,
    ASK_BY_SPREAD = RANKS_BY_SPREAD + SPREADS,
    DRAW_BY_SPREAD = ASK_BY_SPREAD + OUTCOMES * SPREADS,
    RIVALS_BY_KIND = DRAW_BY_SPREAD + SPREADS,
    TARGET_BY_KIND = RIVALS_BY_KIND + KINDS,
    CARDS_CAUGHT = TARGET_BY_KIND + KINDS,
    EMPTIES_TARGET = CARDS_CAUGHT + 4,
    END_OF_SECRETS
};
_Static_assert((int)END_OF_SECRETS <= (int)CRITIC_ROWS, "the critic needs more rows");

/* A number below SPREADS for how a rank truly lies among the hands. */
static int spreadOf(const struct match *match, unsigned rank)
{
    const struct game *game = &match->game;
    int theirs = 0, hands = 0;
    bool haveTheyShown = false;
    for (int seat = 0; seat < game->players; seat++) {
        if (seat != game->turn) {
            theirs += game->seats[seat].held[rank];
            hands += game->seats[seat].held[rank] > 0;
            haveTheyShown |= match->memory[seat].held[rank] > 0;
        }
    }
    int myShare = game->seats[game->turn].held[rank];
    if (match->memory[game->turn].held[rank])
        myShare += 3;
    int theirShare = 4 * theirs + 2 * (hands > 1) + haveTheyShown;
    return myShare * THEIR_SHARES + theirShare;
}

void tellSecrets(const struct match *match, const int *kinds, struct choice *choice)
{
    const struct game *game = &match->game;
    int spreads[BY_RANK];
    FOR_EACH_RANK (rank, game->rules.ranks) {
        spreads[rank] = spreadOf(match, rank);
        put(&choice->ofGame, RANKS_BY_SPREAD + spreads[rank], game->laidDown[rank] < 4);
    }
    for (int seat = 0; seat < game->players; seat++) {
        if (seat != game->turn) {
            put(&choice->ofGame, RIVALS_BY_KIND + kinds[seat], 1);
            put(&choice->ofTarget[seat], TARGET_BY_KIND + kinds[seat], 1);
        }
    }

    Card top = game->pile.head;
    for (int ask = 0; ask < choice->count; ask++) {
        struct move move = choice->moves[ask];
        const struct seat *target = &game->seats[move.target];
        struct group *group = &choice->ofAsk[ask];
        int caught = target->held[move.rank];
        int outcome = MISS;
        if (caught > 0) {
            outcome = CATCH;
            put(group, CARDS_CAUGHT + caught, 1);
            put(group, EMPTIES_TARGET, caught == target->hand.size);
        } else if (top && top->rank == move.rank) {
            outcome = LUCKY_DRAW;
        } else if (top) {
            put(group, DRAW_BY_SPREAD + spreads[top->rank], 1);
        }
        put(group, ASK_BY_SPREAD + outcome * SPREADS + spreads[move.rank], 1);
    }
}
