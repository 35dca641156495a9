#include "match.h"

#include <string.h>

void pycards_forget(struct match *match)
{
    memset(match->memory, 0, (size_t)match->game.players * sizeof *match->memory);
    match->asks = 0;
}

static void setHeld(struct memory *memory, unsigned rank, int count)
{
    memory->allHeld = (uint8_t)(memory->allHeld + count - memory->held[rank]);
    memory->held[rank] = (uint8_t)count;
}

void pycards_play(struct match *match, struct move move)
{
    struct memory *asker = &match->memory[match->game.turn];
    struct memory *target = &match->memory[move.target];
    asker->lastAsked[move.target][move.rank] = (uint8_t)++match->asks;
    target->drawsWhenAsked[move.rank] = (uint8_t)match->game.seats[move.target].hiddenDraws;
    setHeld(target, move.rank, 0);

    struct outcome outcome = pycards_ask(&match->game, move);
    int heldAtLeast = asker->held[move.rank] ? asker->held[move.rank] : 1;
    setHeld(asker, move.rank, heldAtLeast + outcome.shown);
    setHeld(asker, outcome.book, 0);
}
