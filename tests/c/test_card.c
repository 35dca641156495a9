/* Checks the library against arrays of node pointers, at every length. Comparing
 * pointers tests order, stability and relinking all at once. */
#include <stdio.h>
#include <string.h>

#include "card.h"
#include "codes.h"
#include "operations.h"

#undef malloc
#undef calloc
#undef free

#define CHECK(fact)                                                                  \
    ((fact) ? (void)0                                                                \
            : (fprintf(stderr, "line %d, length %d: %s\n", __LINE__, length, #fact), \
               exit(1)))

enum { LONGEST = 300, NEVER = -1 };

static int length; /* of the decks under test */
static int liveBlocks, allocationsUntilFailure = NEVER;

void *failingMalloc(size_t size)
{
    if (allocationsUntilFailure != NEVER && allocationsUntilFailure-- == 0)
        return NULL;
    liveBlocks++;
    return malloc(size);
}

void *failingCalloc(size_t count, size_t size)
{
    void *block = failingMalloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void countingFree(void *block)
{
    liveBlocks -= block != NULL;
    free(block);
}

struct model {
    Card cards[2 * LONGEST + 1];
    int size;
};

static void modelInsert(struct model *model, int place, Card card)
{
    for (int later = model->size++; later > place; later--)
        model->cards[later] = model->cards[later - 1];
    model->cards[place] = card;
}

static Card modelTake(struct model *model, int place)
{
    Card card = model->cards[place];
    for (model->size--; place < model->size; place++)
        model->cards[place] = model->cards[place + 1];
    return card;
}

static void modelInsertSorted(struct model *model, Card card)
{
    int place = 0;
    while (place < model->size && model->cards[place]->rank <= card->rank)
        place++;
    modelInsert(model, place, card);
}

/* Also checks the deck's size and tail against its links. */
static struct model modelOf(Deck deck)
{
    struct model model = {.size = 0};
    for (Card card = deck->head; card; card = card->next) {
        CHECK(model.size < deckSize(deck));
        model.cards[model.size++] = card;
    }
    CHECK(model.size == deckSize(deck));
    CHECK(deck->tail == (model.size ? model.cards[model.size - 1] : NULL));
    return model;
}

static bool matches(Deck deck, const struct model *model)
{
    struct model actual = modelOf(deck);
    return actual.size == model->size &&
           memcmp(actual.cards, model->cards, sizeof(Card) * (size_t)actual.size) == 0;
}

static bool hasTheSameNodes(Deck deck, const struct model *model)
{
    struct model actual = modelOf(deck);
    for (int place = 0; place < model->size; place++) {
        int copies = 0;
        for (int other = 0; other < actual.size; other++)
            copies += actual.cards[other] == model->cards[place];
        if (copies != 1)
            return false;
    }
    return actual.size == model->size;
}

static Deck mixedDeck(int size)
{
    static uint32_t state = 1;
    uint8_t codes[LONGEST];
    for (int place = 0; place < size; place++) {
        state = state * 1664525u + 1013904223u;
        codes[place] = (uint8_t)((state >> 16) % 53);
    }
    Deck deck = createEmptyDeck();
    if (deck && pycards_fill(deck, codes, size) == DONE)
        return deck;
    freeDeck(deck);
    return NULL;
}

static void testSort(Deck deck, struct model *before)
{
    struct model sorted = {.size = 0};
    for (int place = 0; place < length; place++)
        modelInsertSorted(&sorted, before->cards[place]);
    sort(deck);
    CHECK(matches(deck, &sorted));

    uint8_t acesLow[CODES];
    for (int code = 0; code < CODES; code++)
        acesLow[code] = (uint8_t)(code / 4 == ACE - TWO ? 0 : 1 + code / 4);
    for (int place = 0, aces = 0; place < length; place++)
        if (sorted.cards[place]->rank == ACE)
            modelInsert(&sorted, aces++, modelTake(&sorted, place));
    pycards_sort_by(deck, acesLow);
    CHECK(matches(deck, &sorted));
}

static void testReverseAndArrange(Deck deck, struct model *before)
{
    struct model reversed = {.size = 0};
    uint8_t wanted[LONGEST + 1] = {0}, actual[LONGEST];
    pycards_copy_codes(deck, wanted, LONGEST);
    for (int place = 0; place < length; place++)
        modelInsert(&reversed, 0, before->cards[place]);
    pycards_reverse(deck);
    CHECK(pycards_arrange(deck, wanted, length + 1) == CHANGED && matches(deck, &reversed));
    CHECK(pycards_arrange(deck, wanted, length) == DONE && hasTheSameNodes(deck, before));
    pycards_copy_codes(deck, actual, LONGEST);
    CHECK(memcmp(actual, wanted, (size_t)length) == 0);
}

static void testRiffle(Deck deck, struct model *before)
{
    for (int times = -1; times <= 3; times++) {
        for (int done = 0; done < times; done++) {
            struct model halves = *before;
            for (int place = 0; place < length; place++)
                before->cards[place] = halves.cards[place / 2 + place % 2 * ((length + 1) / 2)];
        }
        shuffle(deck, times);
        CHECK(matches(deck, before));
    }
}

static void testRandomOrders(Deck deck, struct model *before)
{
    const uint8_t zeros[32] = {0};
    pycards_riffle_seeded(deck, 2, (uint64_t)length);
    pycards_riffle_keyed(deck, 1, zeros);
    CHECK(hasTheSameNodes(deck, before) && (length < 10 || !matches(deck, before)));
    struct model riffled = modelOf(deck);
    ShuffleCard(deck, (uint64_t)length);
    pycards_shuffle_keyed(deck, zeros);
    CHECK(hasTheSameNodes(deck, before) && (length < 10 || !matches(deck, &riffled)));
}

static void testDrawAndInsert(Deck deck, struct model *before)
{
    Deck hand = mixedDeck(length % 7);
    struct model held = modelOf(hand);
    while (before->size > 0) {
        Card card = draw(deck);
        CHECK(card == modelTake(before, 0) && card->next == NULL);
        insertIntoHand(hand, card);
        modelInsertSorted(&held, card);
        CHECK(matches(deck, before) && matches(hand, &held));
    }
    CHECK(draw(deck) == NULL && matches(deck, before));
    freeDeck(hand);
}

static void testAddToBottom(Deck deck, struct model *before)
{
    for (int turn = 0; turn < 3 && length > 0; turn++) {
        addToBottom(deck, draw(deck));
        modelInsert(before, length - 1, modelTake(before, 0));
        CHECK(matches(deck, before));
    }
}

static void testDeal(Deck deck, struct model *before)
{
    const int counts[] = {-1, 0, 1, 7, length / 2, length + 1};
    dealCards(deck, deck, 1);
    dealCards(deck, NULL, 1);
    for (int round = 0; round < 6; round++) {
        Deck hand = mixedDeck(round % 3 ? length : 0);
        if (round % 2)
            sort(hand);
        struct model held = modelOf(hand);
        for (int dealt = 0; dealt < counts[round] && before->size > 0; dealt++)
            modelInsertSorted(&held, modelTake(before, 0));
        dealCards(deck, hand, counts[round]);
        CHECK(matches(deck, before) && matches(hand, &held));
        freeDeck(hand);
    }
}

/* The Python tests check what these primitives do; here they meet the sanitizers. */
static void testBackendKeepsListsWhole(Deck deck, struct model *before)
{
    Deck hand = createEmptyDeck(), pairs = createEmptyDeck();
    uint8_t codes[LONGEST];
    CHECK(pycards_peek(deck, length) == TOO_FEW && pycards_draw_at(deck, -length - 1) == TOO_FEW);
    CHECK(pycards_cut(deck, length + 1) == TOO_FEW && pycards_cut(deck, length) == DONE);
    CHECK(pycards_deal(deck, hand, length + 1) == TOO_FEW);
    CHECK(pycards_deal_into(deck, hand, length + 1) == TOO_FEW);
    CHECK(pycards_copy_codes(deck, codes, LONGEST) == length && matches(deck, before));

    int removed = pycards_draw_at(deck, -1) >= 0;
    removed += pycards_remove(deck, (const uint8_t[]){52}, 1) == DONE;
    removed += pycards_remove(deck, codes, length / 4) == DONE ? length / 4 : 0;
    pycards_move_matching(deck, hand, cardsOfSuit(CLUBS) | cardsOfRank(JOKER));
    CHECK(pycards_count(deck, cardsOfSuit(CLUBS)) == 0);
    CHECK(pycards_move_all(hand, deck, true) == DONE);
    CHECK(pycards_deal_round(deck, (Deck[]){hand, pairs}, 2, deckSize(deck) / 3) == DONE);
    CHECK(modelOf(hand).size == modelOf(pairs).size);
    CHECK(pycards_move_all(pairs, deck, true) == DONE);
    pycards_move_pairs(deck, pairs);
    CHECK(modelOf(deck).size + modelOf(hand).size + modelOf(pairs).size == length - removed);
    CHECK(pycards_move_all(pairs, deck, true) == DONE);
    CHECK(pycards_move_all(hand, deck, false) == DONE);
    CHECK(modelOf(deck).size == length - removed);
    freeDeck(hand);
    freeDeck(pairs);
}

static void testSetSlice(Deck deck, struct model *before)
{
    uint8_t jokers[LONGEST];
    memset(jokers, JOKER_CODE, sizeof jokers);
    int far = MAX_CARDS + 1, thirds = (length + 2) / 3;
    CHECK(pycards_set_slice(deck, 0, far, 3, jokers, thirds + 1) == UNEQUAL);
    CHECK(pycards_set(deck, length, 0) == TOO_FEW && matches(deck, before));
    allocationsUntilFailure = 1;
    CHECK(pycards_set_slice(deck, 0, 1, 1, jokers, 2) == NO_MEMORY && matches(deck, before));

    CHECK(pycards_set_slice(deck, far, -far, -3, jokers, thirds) == DONE);
    CHECK(modelOf(deck).size == length && (length == 0 || deck->tail->rank == JOKER));
    CHECK(pycards_set_slice(deck, far, -far, -3, NULL, -1) == DONE);
    for (int place = length - 1; place >= 0; place -= 3)
        modelTake(before, place);
    CHECK(matches(deck, before));
}

static void testSampleStaysInBounds(void)
{
    const uint8_t key[32] = {1, 2, 3};
    for (int size = 1; size <= length; size += 1 + size / 2) {
        uint8_t *pool = malloc((size_t)length), *hands = calloc(70, (size_t)size);
        memset(pool, 7, (size_t)length);
        pycards_sample(pool, (size_t)length, hands, (size_t)size, 70, key);
        CHECK(memchr(hands, 0, 70 * (size_t)size) == NULL);
        free(pool);
        free(hands);
    }
}

static void testLookingChangesNothing(Deck deck, struct model *before)
{
    int64_t isClub[CODES] = {0};
    for (int code = CLUBS; code < JOKER_CODE; code += 4)
        isClub[code] = 1;
    struct deck clubs;
    uint8_t codes[LONGEST];
    CHECK(pycards_copy_matching(deck, &clubs, cardsOfSuit(CLUBS)) == DONE);
    int count = modelOf(&clubs).size;
    CHECK(pycards_total(deck, isClub) == count && pycards_total(&clubs, isClub) == count);
    pycards_copy_codes(&clubs, codes, LONGEST);
    CHECK(pycards_has(deck, codes, count));
    CHECK(pycards_find(&clubs, JOKER_CODE, -MAX_CARDS, MAX_CARDS) == TOO_FEW);
    CHECK(pycards_find(&clubs, CLUBS, count, count + 1) == TOO_FEW);
    CHECK(count == 0 || pycards_find(&clubs, codes[count - 1], -1, count) == count - 1);
    CHECK(pycards_fill(&clubs, NULL, 0) == DONE);
    if (count > 0) {
        allocationsUntilFailure = count - 1;
        CHECK(pycards_copy_matching(deck, &clubs, cardsOfSuit(CLUBS)) == NO_MEMORY);
    }
    CHECK(clubs.size == 0 && matches(deck, before));
}

static void testFailedInsertChangesNothing(Deck deck, struct model *before)
{
    const uint8_t allEqual[CODES] = {0};
    sort(deck);
    *before = modelOf(deck);
    allocationsUntilFailure = 0;
    CHECK(pycards_insert_sorted_by(deck, 7, allEqual) == NO_MEMORY && matches(deck, before));
    allocationsUntilFailure = 0;
    CHECK(pycards_insert_sorted(deck, 7) == NO_MEMORY && matches(deck, before));
    const uint8_t codes[] = {7, 52};
    struct deck copy;
    allocationsUntilFailure = 1;
    CHECK(pycards_insert(deck, 1, codes, 2) == NO_MEMORY && matches(deck, before));
    allocationsUntilFailure = 1;
    CHECK(pycards_fill(deck, codes, 2) == NO_MEMORY && matches(deck, before));
    CHECK(pycards_insert_sorted(deck, 7) == DONE && modelOf(deck).size == length + 1);
    CHECK(pycards_insert(deck, -2, codes, 2) == DONE && modelOf(deck).size == length + 3);
    allocationsUntilFailure = 1;
    CHECK(pycards_copy_range(deck, &copy, 1, length + 2) == NO_MEMORY && copy.size == 0);
}

static Deck createMixedDeck(void)
{
    return mixedDeck(length);
}

static void testEachAllocationFailing(Deck (*create)(void), int size)
{
    for (int failure = 0; failure <= size; failure++) {
        allocationsUntilFailure = failure;
        CHECK(create() == NULL && liveBlocks == 0);
    }
    allocationsUntilFailure = NEVER;
    Deck deck = create();
    CHECK(modelOf(deck).size == size);
    freeDeck(deck);
}

static void testCards(void)
{
    for (int rank = 0; rank <= JOKER + 1; rank++) {
        for (int suit = -1; suit <= NO_SUIT + 1; suit++) {
            Card card = createCard((enum Rank)rank, (enum Suit)suit);
            bool ordinary = rank >= 2 && rank <= 14 && suit >= 0 && suit <= 3;
            CHECK((card != NULL) == (ordinary || (rank == 15 && suit == 4)));
            CHECK(!card || ((int)getRank(card) == rank && (int)getSuit(card) == suit));
            freeCard(card);
        }
    }
    allocationsUntilFailure = 0;
    CHECK(createCard(ACE, SPADES) == NULL);
    CHECK(sizeof(struct card) <= 16); /* with malloc's header, a 32-byte block */
}

static void testNewPacks(void)
{
    const enum Rank ranks[] = {ACE, TWO, 3, 4, 5, 6, 7, 8, 9, TEN, JACK, QUEEN, KING};
    Deck decks[] = {createFullDeck(), CreateDeck()};
    CHECK(getRank(decks[1]->tail) == JOKER && getSuit(decks[1]->tail) == NO_SUIT);
    for (int jokers = 0; jokers < 2; jokers++) {
        struct model pack = modelOf(decks[jokers]);
        for (int place = 0; place < 52; place++) {
            CHECK(getRank(pack.cards[place]) == ranks[place % 13]);
            CHECK((int)getSuit(pack.cards[place]) == place / 13);
        }
        shuffle(decks[jokers], 8);
        CHECK(matches(decks[jokers], &pack) == !jokers);
        freeDeck(decks[jokers]);
    }
}

static void testNullArguments(void)
{
    Deck hand = createEmptyDeck();
    Card card = createCard(TWO, CLUBS);
    shuffle(NULL, 1);
    ShuffleCard(NULL, 1);
    sort(NULL);
    printDeck(NULL);
    freeDeck(NULL);
    freeCard(NULL);
    dealCards(NULL, hand, 1);
    insertIntoHand(hand, NULL);
    insertIntoHand(NULL, card);
    addToBottom(hand, NULL);
    addToBottom(NULL, card);
    CHECK(!draw(NULL) && deckSize(NULL) == 0 && modelOf(hand).size == 0);
    CHECK(getRank(NULL) == 0 && getSuit(NULL) == NO_SUIT && getRank(card) == TWO);
    freeCard(card);
    freeDeck(hand);
}

static void printShuffledThenSorted(uint64_t seed)
{
    Deck deck = CreateDeck();
    ShuffleCard(deck, seed);
    printDeck(deck);
    sort(deck);
    printDeck(deck);
    freeDeck(deck);
}

/* Takes "print SEED", or "check LENGTH" for the longest deck to check. */
int main(int argc, char **argv)
{
    CHECK(argc == 3);
    if (strcmp(argv[1], "print") == 0) {
        printShuffledThenSorted(strtoull(argv[2], NULL, 10));
        return 0;
    }
    int longest = atoi(argv[2]);
    CHECK(longest <= LONGEST);
    void (*const tests[])(Deck, struct model *) = {
        testSort, testReverseAndArrange, testRiffle, testRandomOrders, testDrawAndInsert, testDeal,
        testAddToBottom, testSetSlice, testBackendKeepsListsWhole, testFailedInsertChangesNothing,
        testLookingChangesNothing,
    };
    testCards();
    testNewPacks();
    testNullArguments();
    testEachAllocationFailing(createEmptyDeck, 0);
    testEachAllocationFailing(createFullDeck, 52);
    testEachAllocationFailing(CreateDeck, 53);
    for (length = 0; length <= longest; length++) {
        testEachAllocationFailing(createMixedDeck, length);
        testSampleStaysInBounds();
        for (size_t test = 0; test < sizeof tests / sizeof *tests; test++) {
            Deck deck = mixedDeck(length);
            struct model before = modelOf(deck);
            tests[test](deck, &before);
            freeDeck(deck);
            CHECK(liveBlocks == 0);
        }
    }
    printf("checked lengths 0 to %d\n", longest);
    return 0;
}
