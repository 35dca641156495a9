#include "batch.h"

#include "bots.h"

static void playToTheEnd(struct table *table, const struct lineup *lineup, int rotation,
                         uint64_t seed, struct tally *tally)
{
    int players = lineup->players, botAt[MOST_SEATS];
    for (int bot = 0; bot < players; bot++)
        botAt[(bot + rotation) % players] = bot;

    seedBots(table, seed);
    for (; !table->game.isOver; tally->asks++) {
        struct move move = pycards_choose(table, lineup->levels[botAt[table->game.turn]]);
        if (tally->record) {
            *tally->record++ = move.rank;
            *tally->record++ = move.target;
        }
        pycards_play(table, move);
    }
    for (int seat = 0; seat < players; seat++)
        tally->shares[botAt[seat]] += pycards_share_of_win(&table->game, seat, WHOLE_WIN);
}

void pycards_play_deals(const struct lineup *lineup, int rotation, uint64_t seed, int games,
                        struct tally *tally)
{
    struct table table;
    for (; games > 0; games--, seed++, rotation++) {
        pycards_deal_game(&table.game, lineup, seed);
        pycards_forget(&table);
        playToTheEnd(&table, lineup, rotation, seed, tally);
    }
}

bool pycards_play_on(const struct lineup *lineup, const uint8_t *codes, int cards,
                     const uint8_t *asks, int askCount, uint64_t seed, int games,
                     struct tally *tally)
{
    struct table table;
    if (!pycards_deal_game_from(&table.game, lineup, codes, cards))
        return false;
    pycards_forget(&table);
    for (; askCount > 0; askCount--, asks += 2) {
        struct move move = {asks[0], asks[1]};
        if (!isLegal(&table.game, move))
            return false;
        pycards_play(&table, move);
    }
    for (const struct table start = table; games > 0; games--, seed++) {
        playToTheEnd(&table, lineup, 0, seed, tally);
        table = start;
    }
    return true;
}
