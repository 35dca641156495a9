/* A hand is the sum of a key for each card, and its strength is looked up by that sum. */
#include "poker.h"

#include <stdbool.h>

#include "codes.h"

enum kind {
    HIGH_CARD, PAIR, TWO_PAIR, THREE_OF_A_KIND, STRAIGHT, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND,
    STRAIGHT_FLUSH
};
enum { RANKS = 13, SUITS = 4, FEWEST = 5, MOST = 7, KIND_SHIFT = 20 };

/* Working out a strength. `counts` has a hex digit for each rank, from the twos up. */

#define EACH_RANK UINT64_C(0x1111111111111)

static uint64_t ranksWith(uint64_t counts, unsigned copies)
{
    return (counts + (8 - copies) * EACH_RANK) >> 3 & EACH_RANK;
}

static unsigned highestDigit(uint64_t digits)
{
#if defined(__GNUC__)
    return (unsigned)(63 - __builtin_clzll(digits)) / 4;
#else
    unsigned place = 0;
    while (digits >>= 4)
        place++;
    return place;
#endif
}

/* The ranks of the best straight, or else 0. */
static uint32_t straightIn(uint64_t counts)
{
    uint64_t held = ranksWith(counts, 1);
    held = held << 4 | held >> 48; /* an ace is also a one */
    uint64_t starts = held & held >> 4 & held >> 8 & held >> 12 & held >> 16;
    return starts ? 0x54321 + highestDigit(starts) * 0x11111 : 0;
}

/* Takes the highest rank that has enough cards for each group in turn. */
static uint32_t inGroups(enum kind kind, uint64_t counts, unsigned first, unsigned second)
{
    const unsigned sizes[] = {first, second, 1, 1, 1};
    uint32_t strength = kind;
    for (unsigned group = 0, taken = 0; taken < FEWEST; taken += sizes[group++]) {
        unsigned rank = highestDigit(ranksWith(counts, sizes[group]));
        counts &= ~(UINT64_C(0xF) << 4 * rank);
        for (unsigned card = 0; card < sizes[group]; card++)
            strength = strength << 4 | (TWO + rank);
    }
    return strength;
}

/* Seven cards cannot make both a flush and a full house or four of a kind. */
static uint32_t flushStrength(uint64_t counts)
{
    uint32_t straight = straightIn(counts);
    return straight ? STRAIGHT_FLUSH << KIND_SHIFT | straight : inGroups(FLUSH, counts, 1, 1);
}

static uint32_t strengthOfRanks(uint64_t counts)
{
    uint64_t pairs = ranksWith(counts, 2);
    bool hasTwoPairs = pairs & (pairs - 1);
    uint32_t straight = straightIn(counts);
    if (ranksWith(counts, 4))
        return inGroups(FOUR_OF_A_KIND, counts, 4, 1);
    if (ranksWith(counts, 3) && hasTwoPairs)
        return inGroups(FULL_HOUSE, counts, 3, 2);
    if (straight)
        return STRAIGHT << KIND_SHIFT | straight;
    if (ranksWith(counts, 3))
        return inGroups(THREE_OF_A_KIND, counts, 3, 1);
    if (hasTwoPairs)
        return inGroups(TWO_PAIR, counts, 2, 2);
    return pairs ? inGroups(PAIR, counts, 2, 1) : inGroups(HIGH_CARD, counts, 1, 1);
}

/* The tables. From its lowest bits up, a key has the counts of the seven low ranks
 * in base 5, those of the six high ranks, and a hex digit that counts each suit. */

struct hand {
    uint64_t key, cards;
};

enum { LOW_RANKS = 7, HIGH_SHIFT = 17, SUITS_SHIFT = 32 };
enum { LOW_KEYS = 78125, HIGH_KEYS = 15625, MOST_HALVES = 3432, WAYS_TO_HOLD_RANKS = 76155 };

static struct hand rankAlone[RANKS];
static struct hand oneCard[256]; /* empty for whatever is not one of the 52 */
static uint32_t startOfLow[LOW_KEYS];
static uint16_t placeOfHigh[HIGH_KEYS];
static uint32_t strengths[WAYS_TO_HOLD_RANKS];

struct half { /* the low ranks of a hand, or its high ones */
    uint64_t counts;
    uint32_t key, size;
};

/* Every way to hold up to seven cards of these ranks, from the fewest cards up. */
static int listHalves(struct half *halves, int lowest, int highest)
{
    int listed = 1;
    for (struct half *half = halves; half->size < MOST; half++) {
        uint64_t held = 0;
        for (int rank = highest; rank >= lowest && !held; rank--) { /* so each comes once */
            held = half->counts >> 4 * rank;
            if (held < SUITS)
                halves[listed++] = (struct half){half->counts + (UINT64_C(1) << 4 * rank),
                                                 half->key + (uint32_t)rankAlone[rank].key,
                                                 half->size + 1};
        }
    }
    return listed;
}

static void buildTables(void)
{
    rankAlone[0].key = 1;
    for (int rank = 1; rank < RANKS; rank++)
        rankAlone[rank].key = rank == LOW_RANKS ? 1 << HIGH_SHIFT : 5 * rankAlone[rank - 1].key;
    for (int code = 0; code < JOKER_CODE; code++) {
        uint64_t suit = UINT64_C(1) << (SUITS_SHIFT + 4 * (code % SUITS));
        oneCard[code] = (struct hand){rankAlone[code / SUITS].key + suit, UINT64_C(1) << code};
    }

    static struct half lows[MOST_HALVES], highs[MOST_HALVES];
    int lowCount = listHalves(lows, 0, LOW_RANKS - 1);
    int highCount = listHalves(highs, LOW_RANKS, RANKS - 1);
    for (uint16_t high = 0; high < highCount; high++)
        placeOfHigh[highs[high].key >> HIGH_SHIFT] = high;
    uint32_t place = 0;
    for (struct half *low = lows; low < lows + lowCount; low++) {
        startOfLow[low->key] = place;
        for (int high = 0; high < highCount && low->size + highs[high].size <= MOST; high++) {
            if (low->size + highs[high].size >= FEWEST)
                strengths[place] = strengthOfRanks(low->counts + highs[high].counts);
            place++;
        }
    }
}

/* Hands */

static inline struct hand plus(struct hand hand, struct hand more)
{
    return (struct hand){hand.key + more.key, hand.cards + more.cards};
}

static inline struct hand plusCodes(struct hand hand, const uint8_t *codes, size_t count)
{
    for (size_t place = 0; place < count; place++)
        hand = plus(hand, oneCard[codes[place]]);
    return hand;
}

/* Every hand starts here, so the tables are ready for it. */
static inline struct hand handOf(uint64_t cards)
{
    if (!rankAlone[0].key)
        buildTables();
    struct hand hand = {0, 0};
    for (; cards; cards &= cards - 1)
        hand = plus(hand, oneCard[lowestSetBit(cards)]);
    return hand;
}

static inline size_t sizeOf(uint64_t cards)
{
    cards -= cards >> 1 & UINT64_C(0x5555555555555555);
    cards = (cards & UINT64_C(0x3333333333333333)) + (cards >> 2 & UINT64_C(0x3333333333333333));
    cards = (cards + (cards >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (size_t)(cards * UINT64_C(0x0101010101010101) >> 56);
}

static inline uint32_t strengthOf(struct hand hand)
{
    uint64_t flushes = ((hand.key >> SUITS_SHIFT) + 0x3333) & 0x8888; /* as 5 + 3 is 8 */
    if (flushes)
        return flushStrength(hand.cards >> highestDigit(flushes) & EACH_RANK);
    uint32_t ranks = (uint32_t)hand.key;
    return strengths[startOfLow[ranks % (1 << HIGH_SHIFT)] + placeOfHigh[ranks >> HIGH_SHIFT]];
}

/* A Joker adds no bit, and a card held twice carries, so both leave too few. */
static inline uint32_t checkedStrength(struct hand hand, size_t size)
{
    return FEWEST <= size && size <= MOST && sizeOf(hand.cards) == size ? strengthOf(hand) : 0;
}

uint32_t pycards_poker_strength(const uint8_t *codes, size_t size)
{
    return checkedStrength(plusCodes(handOf(0), codes, size), size);
}

void pycards_poker_strengths(const uint8_t *hands, size_t size, size_t times, uint64_t held,
                             int64_t *results)
{
    struct hand start = handOf(held);
    size_t inAll = sizeOf(held) + size;
    for (size_t row = 0; row < times; row++)
        results[row] = checkedStrength(plusCodes(start, hands + row * size, size), inAll);
}

/* Showdowns */

static inline void settle(struct showdown *showdown, const struct hand *hands, struct hand board,
                          int64_t ways)
{
    int players = showdown->players;
    uint32_t each[POKER_SEATS], best = 0;
    for (int player = 0; player < players; player++) {
        each[player] = strengthOf(plus(board, hands[player]));
        best = each[player] > best ? each[player] : best;
    }
    int winners = 0;
    for (int player = 0; player < players; player++)
        winners += each[player] == best;
    int64_t share = showdown->pot / winners * ways;
    for (int player = 0; player < players; player++)
        showdown->winnings[player] += share * (each[player] == best);
    showdown->winningKinds[best >> KIND_SHIFT] += ways;
}

void pycards_poker_these_deals(struct showdown *showdown, const uint8_t *deals, size_t times)
{
    struct hand board = handOf(showdown->board), hands[POKER_SEATS];
    for (int player = 0; player < showdown->players; player++)
        hands[player] = handOf(showdown->hands[player]);
    while (times-- > 0) {
        struct hand dealt = plusCodes(board, deals, (size_t)showdown->toCome);
        deals += showdown->toCome;
        for (int player = 0; player < showdown->players; player++) {
            if (!showdown->hands[player]) {
                hands[player] = plus(oneCard[deals[0]], oneCard[deals[1]]);
                deals += 2;
            }
        }
        settle(showdown, hands, dealt, 1);
    }
}

struct dealer {
    struct showdown *showdown;
    struct hand hands[POKER_SEATS];
    int copies[RANKS]; /* how many cards of each rank may be dealt without their suits */
};

static void dealRanks(struct dealer *dealer, int lowest, int toCome, struct hand board,
                      int64_t ways)
{
    if (toCome == 0) {
        settle(dealer->showdown, dealer->hands, board, ways);
        return;
    }
    for (int rank = lowest; rank < RANKS; rank++) {
        int copies = dealer->copies[rank], choices = 1;
        struct hand more = board;
        for (int taken = 1; taken <= copies && taken <= toCome; taken++) {
            more = plus(more, rankAlone[rank]);
            choices = choices * (copies - taken + 1) / taken;
            dealRanks(dealer, rank + 1, toCome - taken, more, ways * choices);
        }
    }
}

/* Deals at least `needed` of the suited cards, and the rest by rank. Each such deal
 * is settled rightly, and what was settled for it by rank alone is taken back. */
static void dealFlushes(struct dealer *dealer, uint64_t suited, int needed, int toCome,
                        struct hand board, struct hand byRank)
{
    if (needed <= 0) {
        dealRanks(dealer, 0, toCome, board, 1);
        dealRanks(dealer, 0, toCome, byRank, -1);
    }
    while (suited && toCome > 0 && toCome >= needed) {
        int code = lowestSetBit(suited);
        suited &= suited - 1;
        dealFlushes(dealer, suited, needed - 1, toCome - 1, plus(board, oneCard[code]),
                    plus(byRank, rankAlone[code / SUITS]));
    }
}

static void countCopies(struct dealer *dealer, uint64_t cards)
{
    for (int rank = 0; rank < RANKS; rank++)
        dealer->copies[rank] = (int)sizeOf(cards >> 4 * rank & 0xF);
}

/* Suits matter only to a flush, and a board allows one in at most one suit. So all
 * the deals of the same ranks are settled at once, and the flushes are then put right. */
void pycards_poker_every_deal(struct showdown *showdown, uint64_t deck)
{
    struct dealer dealer = {.showdown = showdown};
    struct hand board = handOf(showdown->board);
    for (int player = 0; player < showdown->players; player++)
        dealer.hands[player] = handOf(showdown->hands[player]);
    countCopies(&dealer, deck);
    dealRanks(&dealer, 0, showdown->toCome, board, 1);

    for (enum Suit suit = HEARTS; suit < NO_SUIT; suit++) {
        uint64_t suited = cardsOfSuit(suit);
        int needed = FEWEST;
        for (int player = 0; player < showdown->players; player++) {
            int lacks = FEWEST - (int)sizeOf((showdown->hands[player] | showdown->board) & suited);
            needed = lacks < needed ? lacks : needed;
        }
        countCopies(&dealer, deck & ~suited);
        dealFlushes(&dealer, deck & suited, needed, showdown->toCome, board, board);
    }
}
