#include "playout.h"

#include "codes.h"
#include "generator.h"
#include "list.h"
#include "operations.h"

enum { OPENING_HAND = 7, REFILL = 5, RANKS = 13 };

struct game {
    struct position now;
    struct deck hands[2], pile;
    struct generator rng;
};

/* The link to the first card of this rank or a higher one, in a sorted hand. */
static Card *findRank(Deck hand, enum Rank rank, Card *above)
{
    Card *link = &hand->head;
    for (*above = NULL; *link && (*link)->rank < rank; link = &(*link)->next)
        *above = *link;
    return link;
}

/* Unlinks as many cards of a rank as there are, up to `most`; or none, if there
 * are fewer than `least`. */
static struct deck takeRank(Deck hand, enum Rank rank, int least, int most)
{
    Card above, *link = findRank(hand, rank, &above);
    struct deck taken = {*link, NULL, 0};
    for (Card card = *link; card && card->rank == rank && taken.size < most; card = card->next) {
        taken.tail = card;
        taken.size++;
    }
    if (taken.size < least)
        return NO_CARDS;
    if (!(*link = taken.tail->next))
        hand->tail = above;
    hand->size -= taken.size;
    taken.tail->next = NULL;
    return taken;
}

static bool layDownBook(struct game *game, int seat, enum Rank rank)
{
    struct deck book = takeRank(&game->hands[seat], rank, game->now.bookSize, game->now.bookSize);
    if (book.size == 0)
        return false;
    pycards_release(&book);
    game->now.players[seat].books++;
    game->now.players[seat].exposed &= ~(1 << rank);
    return true;
}

static void dealTo(struct game *game, int seat, int count)
{
    dealCards(&game->pile, &game->hands[seat], count);
    for (enum Rank rank = TWO; rank <= ACE; rank++)
        while (layDownBook(game, seat, rank))
            continue;
}

/* normal prefers a sure catch, then a triple, and then what it asked for least
 * recently. To easy, all are alike. Ties are broken as Chooser does in Python. */
static enum Rank chooseRank(struct game *game, int seat)
{
    const struct player *self = &game->now.players[seat], *other = &game->now.players[1 - seat];
    enum Rank best[RANKS];
    uint32_t tied = 0;
    int bestMerit = 0;
    for (Card card = game->hands[seat].head; card;) {
        enum Rank rank = card->rank;
        int held = 0, merit = 0;
        for (; card && card->rank == rank; card = card->next)
            held++;
        if (self->isNormal) {
            int group = other->exposed >> rank & 1 ? 2 : held == 3;
            merit = (group + 1) * (game->now.clock + 1) - self->lastAsked[rank];
        }
        if (merit > bestMerit) {
            bestMerit = merit;
            tied = 0;
        }
        if (merit == bestMerit)
            best[tied++] = rank;
    }
    return best[tied > 1 ? nextBelow(&game->rng, tied) : 0];
}

static void ask(struct game *game, int seat, enum Rank rank)
{
    struct position *now = &game->now;
    now->players[seat].exposed |= 1 << rank;
    now->players[seat].lastAsked[rank] = now->clock++;
    now->players[1 - seat].exposed &= ~(1 << rank);

    struct deck gained = takeRank(&game->hands[1 - seat], rank, 1, now->bookSize);
    if (gained.size == 0) /* the pile has a card: once it is empty, no ask misses */
        gained = takeTop(&game->pile, 1);
    enum Rank gainedRank = gained.head->rank;
    while (gained.size > 0)
        insertIntoHand(&game->hands[seat], takeTop(&gained, 1).head);
    layDownBook(game, seat, gainedRank);

    if (gainedRank != rank)
        now->turn = 1 - seat;
    if (game->hands[now->turn].size == 0)
        dealTo(game, now->turn, REFILL);
}

static void playToTheEnd(struct game *game, uint64_t seed, struct tally *tally)
{
    game->rng = generatorFromSeed(~seed); /* apart from the shuffle's numbers */
    /* With two seats, a hand that stays empty means that every book is down. */
    for (; game->hands[game->now.turn].size > 0; tally->asks++) {
        enum Rank rank = chooseRank(game, game->now.turn);
        if (tally->ranksAsked)
            tally->ranksAsked[tally->asks] = (uint8_t)rank;
        ask(game, game->now.turn, rank);
    }
    int lead = game->now.players[0].books - game->now.players[1].books;
    *(lead == 0 ? &tally->ties : &tally->wins[lead < 0]) += 1;
}

int pycards_play_deals(const struct position *start, uint64_t seed, int step, int games,
                       struct tally *tally)
{
    for (; games > 0; games--, seed += (uint64_t)step) {
        struct game game = {.now = *start};
        if (!pycards_allocate_packs(&game.pile, 1, 0))
            return NO_MEMORY;
        ShuffleCard(&game.pile, seed);
        dealTo(&game, 0, OPENING_HAND);
        dealTo(&game, 1, OPENING_HAND);
        playToTheEnd(&game, seed, tally);
    }
    return DONE;
}

int pycards_play_on(const struct position *start, const uint8_t *codes, const int *sizes,
                    uint64_t seed, int games, struct tally *tally)
{
    for (; games > 0; games--, seed++) {
        struct game game = {.now = *start};
        if (pycards_fill(&game.pile, codes, sizes[0] + sizes[1] + sizes[2]) != DONE)
            return NO_MEMORY;
        game.hands[0] = takeTop(&game.pile, sizes[0]);
        game.hands[1] = takeTop(&game.pile, sizes[1]);
        playToTheEnd(&game, seed, tally);
    }
    return DONE;
}
