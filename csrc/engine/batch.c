#include "batch.h"

#include <stddef.h>

#include "bots.h"

/* `seating` has, for each seat, the place of its bot in the lineup. */
static void playToTheEnd(struct match *match, const struct lineup *lineup, const uint8_t *seating,
                         uint64_t seed, struct tally *tally)
{
    seedBots(match, seed);
    for (; !match->game.isOver; tally->asks++)
        pycards_play(match, pycards_choose(match, lineup->levels[seating[match->game.turn]]));
    for (int seat = 0; seat < lineup->players; seat++)
        tally->shares[seating[seat]] += pycards_share_of_win(&match->game, seat, WHOLE_WIN);
}

static void addDeal(struct tally *tally, const struct tally *deal)
{
    for (int bot = 0; bot < MOST_SEATS; bot++) {
        tally->shares[bot] += deal->shares[bot];
        tally->squares[bot] += deal->shares[bot] * deal->shares[bot];
    }
    tally->asks += deal->asks;
}

void pycards_play_deals(const struct lineup *lineup, const uint8_t *seatings, int seatingCount,
                        uint64_t seed, int deals, int gamesPerDeal, struct tally *tally)
{
    struct match match;
    for (int played = 0; deals > 0; deals--, seed++) {
        struct tally deal = {.asks = 0};
        for (int game = 0; game < gamesPerDeal; game++, played++) {
            const uint8_t *seating = seatings + played % seatingCount * lineup->players;
            pycards_deal_game(&match.game, lineup, seed);
            pycards_forget(&match);
            playToTheEnd(&match, lineup, seating, seed, &deal);
        }
        addDeal(tally, &deal);
    }
}

bool pycards_play_on(const struct lineup *lineup, const uint8_t *codes, int cards,
                     const uint8_t *asks, int askCount, uint64_t seed, int games,
                     struct tally *tally)
{
    static const uint8_t inOrder[MOST_SEATS] = {0, 1, 2, 3, 4, 5};
    struct match match;
    if (!pycards_deal_game_from(&match.game, lineup, codes, cards, NULL))
        return false;
    pycards_forget(&match);
    for (; askCount > 0; askCount--, asks += 2) {
        struct move move = {asks[0], asks[1]};
        if (!isLegal(&match.game, move))
            return false;
        pycards_play(&match, move);
    }
    for (const struct match start = match; games > 0; games--, seed++) {
        playToTheEnd(&match, lineup, inOrder, seed, tally);
        match = start;
    }
    return true;
}
