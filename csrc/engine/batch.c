#include "batch.h"

#include <stddef.h>

#include "bots.h"

static void playToTheEnd(struct match *match, const struct lineup *lineup, int rotation,
                         uint64_t seed, struct tally *tally)
{
    int players = lineup->players, botAt[MOST_SEATS];
    for (int bot = 0; bot < players; bot++)
        botAt[(bot + rotation) % players] = bot;

    seedBots(match, seed);
    for (; !match->game.isOver; tally->asks++)
        pycards_play(match, pycards_choose(match, lineup->levels[botAt[match->game.turn]]));
    for (int seat = 0; seat < players; seat++)
        tally->shares[botAt[seat]] += pycards_share_of_win(&match->game, seat, WHOLE_WIN);
}

void pycards_play_deals(const struct lineup *lineup, int rotation, uint64_t seed, int games,
                        struct tally *tally)
{
    struct match match;
    for (; games > 0; games--, seed++, rotation++) {
        pycards_deal_game(&match.game, lineup, seed);
        pycards_forget(&match);
        playToTheEnd(&match, lineup, rotation, seed, tally);
    }
}

void pycards_play_paired_deals(const struct lineup *lineup, uint64_t seed, int deals,
                               struct tally *tally)
{
    for (; deals > 0; deals--, seed++) {
        struct tally deal = {.asks = 0};
        for (int rotation = 0; rotation < lineup->players; rotation++)
            pycards_play_deals(lineup, rotation, seed, 1, &deal);
        for (int bot = 0; bot < lineup->players; bot++) {
            tally->shares[bot] += deal.shares[bot];
            tally->squares[bot] += deal.shares[bot] * deal.shares[bot];
        }
        tally->asks += deal.asks;
    }
}

bool pycards_play_on(const struct lineup *lineup, const uint8_t *codes, int cards,
                     const uint8_t *asks, int askCount, uint64_t seed, int games,
                     struct tally *tally)
{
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
        playToTheEnd(&match, lineup, 0, seed, tally);
        match = start;
    }
    return true;
}
