"""Mistakes to make in other_card.c, each with what the checker must say of it.

HERE marks the line that the report must name.
"""

from typing import NamedTuple

from helpers import ROOT

HERE = "/* HERE */"


class Mistake(NamedTuple):
    function: str
    right: str
    wrong: str
    report: str

    def write(self, path):
        """Returns the report, with the number of the marked line in it."""
        source = (ROOT / "tests/c/other_card.c").read_text(encoding="utf-8")
        assert source.count(self.right) == 1
        source = source.replace(self.right, self.wrong).replace("#ifdef WITH_SHUFFLE_CARD", "#if 1")
        path.write_text(source, encoding="utf-8")
        line = source.partition(HERE)[0].count("\n") + 1
        return self.report.replace("HERE", f"line {line}")


SORT = "void sort(Deck cards)\n{"

RECURSIVE_MERGE = """
static Card merge(Card left, Card right)
{
    if (!left || !right)
        return left ? left : right;
    if (right->rank < left->rank) {
        right->next = merge(left, right->next);
        return right;
    }
    left->next = merge(left->next, right);
    return left;
}

void sort(Deck cards)
{
    if (deckSize(cards) > 1) {
        struct deck left = takeFromTop(cards, cards->size / 2);
        sort(&left);
        sort(cards);
        cards->head = merge(left.head, cards->head);
        cards->size += left.size;
        while (cards->tail->next)
            cards->tail = cards->tail->next;
        return;
    }
"""

SORT_THROUGH = """
void sort(Deck cards)
{
    if (deckSize(cards) > 1) {
        int size = cards->size;
        %s
        for (int place = 0; place < size; place++)
            nodes[place] = draw(cards);
        for (enum Rank rank = TWO; rank <= JOKER; rank++)
            for (int place = 0; place < size; place++)
                if (nodes[place]->rank == rank)
                    addToBottom(cards, nodes[place]);
        %s
        return;
    }
"""

SWAPPING_SHUFFLE = """
    for (Card card = cards->head; card; card = card->next) {
        Card other = card;
        for (int steps = randomBelow(&seed, cards->size - shuffled.size++); steps > 0; steps--)
            other = other->next;
        struct card first = *card, second = *other;
        *card = (struct card){second.rank, second.suit, first.next};
        *other = (struct card){first.rank, first.suit, second.next};
    }
    return;
    while (cards->size > 0) {
"""

PRINT = "    for (Card card = cards->head; card; card = card->next) {\n"

LINE_IN_AN_ARRAY = f"""
    char line[%d], *end = line;
    for (Card card = cards->head; card; card = card->next) {{
        end += sprintf(end, "%%s", ranks[card->rank]); {HERE}
        if (getRank(card->next) != card->rank)
            end = line;
    }}
{PRINT}"""

# Those that give the right cards on a small deck, and so are the easiest to miss.
QUIET = {
    "a block the size of a pointer": Mistake(
        "createCard",
        "malloc(sizeof(struct card));",
        f"malloc(sizeof(Card)); {HERE}",
        "in createCard. The block was allocated at HERE in createCard.",
    ),
    "cards lost from 64 up": Mistake(
        "sort",
        SORT,
        SORT + "if (deckSize(cards) >= 64) draw(cards);",
        "After sort(64 cards), the deck holds 63 cards, but should hold 64 cards.",
    ),
    "a leaked dummy": Mistake(
        "sort",
        "sort(&right);",
        f"sort(&right); Card dummy = malloc(sizeof *dummy); dummy->next = NULL; {HERE}",
        "the 16 bytes allocated at HERE are leaked.",
    ),
    "a recursive merge": Mistake(
        "sort", SORT, RECURSIVE_MERGE, "in merge. Neither recurse once for each card"
    ),
    "an array from malloc": Mistake(
        "sort",
        SORT,
        SORT_THROUGH % (f"Card *nodes = malloc(size * sizeof *nodes); {HERE}", "free(nodes);"),
        "memory was allocated at HERE, but only the create functions may do that.",
    ),
    "a copied card": Mistake(
        "addToBottom",
        "newCard->next = NULL;",
        f"Card old = newCard; newCard = malloc(sizeof *old); {HERE}\n"
        "*newCard = (struct card){old->rank, old->suit, NULL}; free(old);",
        "After addToBottom([], 7d), a card is a copy made at HERE, but cards must be relinked.",
    ),
    "a print left in": Mistake(
        "draw",
        "cards->size--;",
        'cards->size--; printf("drew %d\\n", card->rank);',
        "After draw([2h]), 'drew 2\\n' was printed, but only printDeck may print, and only to "
        "stdout. The same goes for freeDeck, shuffle,",
    ),
    "swapped ranks": Mistake(
        "ShuffleCard",
        "    while (cards->size > 0) {\n",
        SWAPPING_SHUFFLE,
        "some cards have had their rank or suit changed, but cards must be relinked.",
    ),
}

OTHERS = {
    "an array on the stack": Mistake(
        "sort", SORT, SORT_THROUGH % ("Card nodes[size];", ""), "ran out of stack"
    ),
    "a static array": Mistake(
        "sort",
        SORT,
        SORT_THROUGH % ("static Card nodes[100000];", ""),
        "nodes outlives a call",
    ),
    "a quadratic sort": Mistake(
        "sort",
        SORT,
        SORT + "if (cards) { struct deck all = takeFromTop(cards, cards->size);"
        "while (all.size) insertIntoHand(cards, draw(&all)); return; }",
        "so its work may be quadratic.",
    ),
    "an endless loop": Mistake(
        "deckSize",
        "return cards->size;",
        f"for (volatile int size = 0; size >= 0; size %= 2) size++; {HERE}\nreturn 0;",
        "deckSize([]) did not finish at HERE in deckSize.",
    ),
    "an endless text": Mistake(
        "printDeck", "card; card = card->next)", "card;)", "printDeck([2h]) did not finish at line"
    ),
    "a short riffle": Mistake(
        "shuffle", "size + 1) / 2", "size) / 2", "the deck holds [], but should hold [2h]."
    ),
    "a stale tail": Mistake("insertIntoHand", "if (!below)", "if (0)", "tail is not its bottom"),
    "a wrong size": Mistake("draw", "cards->size--;", "", "the deck's size is 1, but should be 0."),
    "a drawn card still linked": Mistake(
        "draw", "    card->next = NULL;", "", "the result's next should be NULL."
    ),
    "a circle": Mistake(
        "addToBottom",
        "newCard->next = NULL",
        "newCard->next = newCard",
        "the deck's links go round in a circle after [7d].",
    ),
    "a head never set": Mistake(
        "createEmptyDeck",
        "calloc(1, sizeof",
        "malloc(sizeof",
        "After createEmptyDeck(), the result's head was never set.",
    ),
    "a deck the size of a pointer": Mistake(
        "createEmptyDeck",
        "calloc(1, sizeof(struct deck));",
        f"calloc(1, sizeof(Deck)); {HERE}",
        "the result points to only 8 bytes, allocated at HERE.",
    ),
    "a drawn card freed": Mistake(
        "draw",
        "    card->next = NULL;",
        f"free(card); {HERE}",
        "the result points to memory that was freed at HERE.",
    ),
    "cards never freed": Mistake(
        "freeDeck", "freeCard(draw(cards));", "draw(cards);", "[2h] should have been freed."
    ),
    "a deck never freed": Mistake(
        "freeDeck", "free(cards);", "", "the deck itself should have been freed."
    ),
    "a double free": Mistake(
        "freeCard",
        "free(card);",
        f"free(card);\nfree(card); {HERE}",
        "freed a block for the second time at HERE in freeCard.",
    ),
    "a leak when memory runs out": Mistake(
        "createFullDeck",
        "        freeDeck(cards);\n",
        "",
        "After createFullDeck() (with allocation 2 failing), the 24 bytes allocated at line",
    ),
    "a biased shuffle": Mistake(
        "ShuffleCard", "passed > 0", "passed > 1", "a uniform shuffle gives it for about 2,000."
    ),
    "an ignored seed": Mistake(
        "ShuffleCard",
        "randomBelow(&seed, cards->size)",
        "rand() % cards->size",
        "gave two orders, but one seed must always give the same.",
    ),
    "riffles that repeat after eight": Mistake(
        "shuffle",
        "for (; cards && times",
        "for (times %= 8; cards && times",
        ", 8), the deck holds",
    ),
    "a line built in an array": Mistake(
        "printDeck", PRINT, LINE_IN_AN_ARRAY % 256, "went outside an array at HERE in printDeck."
    ),
    "a line built in a large array": Mistake(
        "printDeck", PRINT, LINE_IN_AN_ARRAY % 8192, "printDeck(99,999 cards) went outside an array"
    ),
    "a long line cut short": Mistake(
        "printDeck",
        PRINT,
        f"int run = 0; {PRINT} run = getRank(card->next) == card->rank ? run + 1 : 0;"
        "if (run > 20) continue;",
        "of the text is ...'",
    ),
    "a print to stderr": Mistake(
        "draw", "cards->size--;", 'cards->size--; fputs("?", stderr);', "was printed to stderr"
    ),
    "a counter that starts at one": Mistake(
        "draw",
        "cards->size--;",
        "cards->size--; static int counter = 1; counter++;",
        "counter outlives a call",
    ),
    "a missing space": Mistake("printDeck", '", " :', '"," :', "line 1 of the text is"),
    "no flush": Mistake("printDeck", "fflush(stdout);", "", "stdout has not been flushed."),
    "a negative count": Mistake(
        "dealCards", "numberOfCards > 0", "numberOfCards", "[], -1), the deck holds [], but"
    ),
    "no test for NULL": Mistake(
        "getRank",
        "if (!card)\n        return (enum Rank)0;\n    return card->rank;",
        f"return card->rank; {HERE}",
        "getRank(NULL) followed a NULL pointer at HERE in getRank.",
    ),
    "an exit": Mistake(
        "draw",
        "if (deckSize(cards) == 0)\n        return NULL;",
        "if (deckSize(cards) == 0)\n        exit(3);",
        "draw([]) ended the program with status 3.",
    ),
    "a misspelt name": Mistake(
        "freeDeck",
        "void freeCard(",
        "void freecard(",
        "freeDeck([2h]) called the missing freeCard at line",
    ),
}
