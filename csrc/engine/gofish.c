/* The rules of Go Fish, numbered as in docs/rules.md. */
#include "gofish.h"

#include <string.h>

#include "../list.h"
#include "../operations.h"

static int openingHand(const struct game *game)
{
    return game->rules.hand_size ? game->rules.hand_size : game->players < 4 ? 7 : 5;
}

static void passTheTurn(struct game *game)
{
    game->turn = game->turn + 1 < game->players ? game->turn + 1 : 0;
}

/* Puts cards of one rank on top of a hand. A view sorts them, so this need not. */
static void give(struct seat *seat, struct deck cards)
{
    enum Rank rank = cards.head->rank;
    seat->hand = joined(cards, seat->hand);
    seat->held[rank] = (uint8_t)(seat->held[rank] + cards.size);
    seat->ranks |= 1u << rank;
}

/* Unlinks every card of a rank from a hand that has some. */
static struct deck takeRank(struct seat *seat, enum Rank rank)
{
    struct deck taken = NO_CARDS;
    Card above = NULL, *link = &seat->hand.head;
    while (taken.size < seat->held[rank]) {
        Card card = *link;
        if (card->rank == rank) {
            *link = card->next;
            append(&taken, card);
        } else {
            above = card;
            link = &card->next;
        }
    }
    if (!*link)
        seat->hand.tail = above;
    seat->hand.size -= taken.size;
    seat->held[rank] = 0;
    seat->ranks &= ~(1u << rank);
    return taken;
}

/* Rule 4: a book is laid down at once. */
static bool layDownBook(struct game *game, struct seat *seat, enum Rank rank)
{
    if (seat->held[rank] < bookSize(game))
        return false;
    game->laidDown[rank] = (uint8_t)(game->laidDown[rank] + takeRank(seat, rank).size);
    seat->books++;
    return true;
}

static enum Rank drawTo(struct game *game, struct seat *seat)
{
    give(seat, takeTop(&game->pile, 1));
    return seat->hand.head->rank;
}

static void dealTo(struct game *game, struct seat *seat, int count)
{
    if (game->log)
        pycards_log_deal(game->log, (int)(seat - game->seats), &game->pile, count, bookSize(game));
    for (; count > 0 && game->pile.size > 0; count--, seat->hiddenDraws++)
        layDownBook(game, seat, drawTo(game, seat));
}

/* Rule 7. */
static bool hasEnded(const struct game *game)
{
    if (game->pile.size > 0 && !game->rules.end_when_empty)
        return false;
    int emptyHands = 0;
    for (int seat = 0; seat < game->players; seat++)
        emptyHands += game->seats[seat].hand.size == 0;
    if (game->rules.end_when_empty)
        return game->pile.size == 0 || emptyHands > 0;
    return emptyHands == game->players;
}

/* Rule 5: an empty hand refills, or is passed over once the pile is gone. */
static void startTurn(struct game *game)
{
    while (!(game->isOver = hasEnded(game)) && game->seats[game->turn].hand.size == 0) {
        if (game->pile.size > 0)
            dealTo(game, &game->seats[game->turn], game->rules.refill);
        else
            passTheTurn(game);
    }
}

struct outcome pycards_ask(struct game *game, struct move move)
{
    struct seat *asker = &game->seats[game->turn], *target = &game->seats[move.target];
    enum Rank rank = (enum Rank)move.rank, gained = rank;
    struct outcome outcome = {target->held[rank], 0};

    if (game->log)
        pycards_log_ask(game->log, game->turn, rank, move.target, &target->hand, &game->pile);
    if (outcome.shown > 0) { /* Rule 2: a catch. */
        give(asker, takeRank(target, rank));
    } else if (game->pile.size > 0) { /* Rule 3: "Go Fish!" */
        gained = drawTo(game, asker);
        outcome.shown = gained == rank;
        asker->hiddenDraws += gained != rank;
    } else { /* Rule 6: there is nothing to draw. */
        target->hadNone |= 1u << rank;
    }

    if (layDownBook(game, asker, gained)) {
        outcome.book = gained;
        if (game->log)
            pycards_log_book(game->log, game->turn, gained);
    }
    if (outcome.shown == 0)
        passTheTurn(game);
    startTurn(game);
    return outcome;
}

int pycards_share_of_win(const struct game *game, int seat, int whole)
{
    int winners = 0;
    for (int other = 0; other < game->players; other++) {
        if (game->seats[other].books > game->seats[seat].books)
            return 0;
        winners += game->seats[other].books == game->seats[seat].books;
    }
    return whole / winners;
}

static void clearGame(struct game *game, const struct lineup *lineup, struct log *log)
{
    memset(game, 0, offsetof(struct game, nodes));
    game->rules = lineup->rules;
    game->players = lineup->players;
    game->log = log;
}

static void addToPile(struct game *game, enum Rank rank, enum Suit suit)
{
    Card card = &game->nodes[game->pile.size];
    card->rank = rank;
    card->suit = suit;
    append(&game->pile, card);
}

/* Rule 1: each seat takes its hand from the top, and seat 0 starts. */
static void dealHands(struct game *game)
{
    for (int seat = 0; seat < game->players; seat++)
        dealTo(game, &game->seats[seat], openingHand(game));
    startTurn(game);
}

void pycards_deal_game(struct game *game, const struct lineup *lineup, uint64_t seed)
{
    pycards_deal_logged_game(game, lineup, seed, NULL);
}

void pycards_deal_logged_game(struct game *game, const struct lineup *lineup, uint64_t seed,
                              struct log *log)
{
    clearGame(game, lineup, log);
    for (enum Suit suit = HEARTS; suit <= DIAMONDS; suit++) { /* a new pack has aces first */
        if (game->rules.ranks >> ACE & 1)
            addToPile(game, ACE, suit);
        FOR_EACH_RANK (rank, game->rules.ranks & ~(1u << ACE))
            addToPile(game, (enum Rank)rank, suit);
    }
    pycards_shuffle_seeded(&game->pile, seed);
    dealHands(game);
}

bool pycards_deal_game_from(struct game *game, const struct lineup *lineup, const uint8_t *codes,
                            int count, struct log *log)
{
    uint64_t missing = 0;
    FOR_EACH_RANK (rank, lineup->rules.ranks)
        missing |= cardsOfRank((enum Rank)rank);
    clearGame(game, lineup, log);
    for (int place = 0; place < count; place++) {
        struct card card;
        if (codes[place] >= FULL_PACK || !(missing >> codes[place] & 1))
            return false;
        missing &= ~((uint64_t)1 << codes[place]);
        setCode(&card, codes[place]);
        addToPile(game, card.rank, card.suit);
    }
    dealHands(game);
    return missing == 0;
}

void pycards_arrange_hand(struct deck *hand, const uint8_t *codes, int count)
{
    struct deck arranged = NO_CARDS;
    for (int place = 0; place < count; place++) {
        for (int left = hand->size; left > 0; left--) {
            struct deck top = takeTop(hand, 1);
            if (codeOf(top.head) == codes[place])
                arranged = joined(top, arranged);
            else
                *hand = joined(*hand, top);
        }
    }
    *hand = joined(arranged, *hand);
}
