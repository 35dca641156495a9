/* Internal: a game with what everyone remembers of it, which is all that a bot may look at
 * besides its own hand. pycards/bots/_memory.py is the definition. */
#ifndef PYCARDS_MATCH_H
#define PYCARDS_MATCH_H

#include "../generator.h"
#include "gofish.h"

/* What everyone knows of a seat, kept up at each move so that no bot rereads a
 * history. A game has fewer than 150 asks, so a byte can number them. */
struct memory {
    uint8_t held[BY_RANK]; /* cards that it is known to hold */
    uint8_t allHeld;
    uint8_t drawsWhenAsked[BY_RANK];        /* its hidden draws, when it last had none */
    uint8_t lastAsked[MOST_SEATS][BY_RANK]; /* by target, the number of its ask; 0 for never */
};

/* A game, what the bots remember of it, and the generator that breaks their ties. */
struct match {
    struct game game;
    struct memory memory[MOST_SEATS];
    int asks;
    struct generator rng;
};

/* Readies the bots for a game that was just dealt. */
void pycards_forget(struct match *match);

/* Plays a legal move, and remembers what it showed. */
void pycards_play(struct match *match, struct move move);

/* The bots' numbers are kept apart from those of the shuffle with the same seed. */
static inline void seedBots(struct match *match, uint64_t seed)
{
    match->rng = generatorFromSeed(~seed);
}

/* How many of a seat's unknown cards could have this rank. */
static inline uint8_t possibleCards(const struct match *match, int seat, unsigned rank)
{
    const struct seat *own = &match->game.seats[seat];
    const struct memory *memory = &match->memory[seat];
    uint8_t drawnSince = (uint8_t)(own->hiddenDraws - memory->drawsWhenAsked[rank]);
    uint8_t unknown = (uint8_t)(own->hand.size - memory->allHeld);
    return drawnSince < unknown ? drawnSince : unknown;
}

#endif
