#include "log.h"

static void add(struct log *log, struct event event)
{
    log->events[log->count++] = event;
}

void pycards_log_deal(struct log *log, int seat, const struct deck *pile, int count, int bookSize)
{
    struct event deal = {DEALT, (uint8_t)seat, .first = (uint8_t)log->dealtCount};
    int held[BY_RANK] = {0};
    for (Card card = pile->head; card && deal.count < count; card = card->next) {
        log->dealt[log->dealtCount++] = (uint8_t)codeOf(card);
        held[card->rank]++;
        deal.count++;
    }
    add(log, deal);
    for (unsigned rank = TWO; rank <= ACE; rank++)
        for (int book = 0; book < held[rank] / bookSize; book++)
            pycards_log_book(log, seat, rank);
}

static uint8_t suitsHeld(const struct deck *hand, unsigned rank)
{
    unsigned suits = 0;
    for (Card card = hand->head; card; card = card->next)
        if (card->rank == rank)
            suits |= 1u << card->suit;
    return (uint8_t)suits;
}

void pycards_log_ask(struct log *log, int seat, unsigned rank, int target, const struct deck *hand,
                     const struct deck *pile)
{
    uint8_t asker = (uint8_t)seat;
    uint8_t suits = suitsHeld(hand, rank);
    Card top = pile->head;

    add(log, (struct event){ASKED, asker, .rank = (uint8_t)rank, .target = (uint8_t)target});
    if (suits) {
        add(log, (struct event){GAVE, (uint8_t)target, .rank = (uint8_t)rank, .suits = suits});
    } else if (top) {
        uint8_t happening = top->rank == rank ? FISHED_LUCKILY : FISHED;
        add(log, (struct event){happening, asker, .code = (uint8_t)codeOf(top)});
    } else {
        add(log, (struct event){MISSED, .seat = asker});
    }
}

void pycards_log_book(struct log *log, int seat, unsigned rank)
{
    add(log, (struct event){BOOKED, (uint8_t)seat, .rank = (uint8_t)rank});
}
