#include "log.h"

static void add(struct log *log, struct event event)
{
    log->events[log->count++] = event;
}

void pycards_log_deal(const struct game *game, int seat, int count)
{
    struct log *log = game->log;
    struct event deal = {DEALT, (uint8_t)seat, .first = (uint8_t)log->dealtCount};
    int held[BY_RANK] = {0};
    for (Card card = game->pile.head; card && deal.count < count; card = card->next) {
        log->dealt[log->dealtCount++] = (uint8_t)codeOf(card);
        held[card->rank]++;
        deal.count++;
    }
    add(log, deal);
    for (unsigned rank = TWO; rank <= ACE; rank++)
        for (int book = 0; book < held[rank] / bookSize(game); book++)
            pycards_log_book(game, seat, rank);
}

static uint8_t suitsHeld(const struct seat *seat, unsigned rank)
{
    unsigned suits = 0;
    for (Card card = seat->hand.head; card; card = card->next)
        if (card->rank == rank)
            suits |= 1u << card->suit;
    return (uint8_t)suits;
}

void pycards_log_ask(const struct game *game, struct move move)
{
    uint8_t asker = (uint8_t)game->turn, suits = suitsHeld(&game->seats[move.target], move.rank);
    Card top = game->pile.head;

    add(game->log, (struct event){ASKED, asker, .rank = move.rank, .target = move.target});
    if (suits) {
        add(game->log, (struct event){GAVE, move.target, .rank = move.rank, .suits = suits});
    } else if (top) {
        uint8_t happening = top->rank == move.rank ? FISHED_LUCKILY : FISHED;
        add(game->log, (struct event){happening, asker, .code = (uint8_t)codeOf(top)});
    } else {
        add(game->log, (struct event){MISSED, .seat = asker});
    }
}

void pycards_log_book(const struct game *game, int seat, unsigned rank)
{
    add(game->log, (struct event){BOOKED, (uint8_t)seat, .rank = (uint8_t)rank});
}
