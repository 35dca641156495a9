/* Makes the calls that a file lists, and reports what each one did. It judges nothing.
 *
 * driver.py writes the calls and reads the report, which has a JSON array on each line. The
 * arguments are built here, so that no function is blamed for another's bad deck. */
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "card.h"

#define ADDRESS(pointer) ((unsigned long long)(uintptr_t)(pointer))
#define IS(name) (strcmp(call->function, #name) == 0)

/* From AddressSanitizer, which knows every block that is in use. */
int __sanitizer_get_ownership(const volatile void *block);
size_t __sanitizer_get_allocated_size(const volatile void *block);

enum { NULL_DECK = -1, SAME_DECK = -2, SECONDS_ASLEEP = 30 };

struct call {
    char function[32];
    int first, second; /* the arguments that are numbers */
    int milliseconds;
    Deck deck, hand, loose; /* `loose` holds the argument that is a card */
};

static FILE *calls, *report;
static int allocationsUntilFailure; /* below zero for never */
static int cardsAtMost;             /* a walk that passes this many is going round */

static void reportBlock(const char *event, void *block, size_t size, const char *file, int line)
{
    bool isOurs = strstr(file, "csrc/list.") != NULL;
    fprintf(report, "[\"%s\",%llu,%zu,%d]\n", event, ADDRESS(block), size, isOurs ? 0 : line);
}

void *watchedMalloc(size_t size, const char *file, int line)
{
    if (allocationsUntilFailure-- == 0)
        return NULL;
    void *block = malloc(size);
    cardsAtMost++;
    reportBlock("allocated", block, size, file, line);
    return block;
}

void *watchedCalloc(size_t count, size_t size, const char *file, int line)
{
    void *block = watchedMalloc(count * size, file, line);
    return block ? memset(block, 0, count * size) : NULL;
}

void watchedFree(void *block, const char *file, int line)
{
    if (block)
        reportBlock("freed", block, 0, file, line);
    free(block);
}

void *watchedRealloc(void *block, size_t size, const char *file, int line)
{
    void *moved = watchedMalloc(size, file, line);
    if (moved && block) {
        size_t had = __sanitizer_get_allocated_size(block);
        memcpy(moved, block, had < size ? had : size);
        watchedFree(block, file, line);
    }
    return moved;
}

static bool canRead(void *block, size_t size)
{
    return __sanitizer_get_ownership(block) && __sanitizer_get_allocated_size(block) >= size;
}

/* Gives the nodes that can be read, and then the link at which the walk stopped. */
static void reportList(const char *name, Deck address, struct deck deck)
{
    fprintf(report, "[\"%s\",%llu,%d,%llu,[", name, ADDRESS(address), deck.size,
            ADDRESS(deck.tail));
    Card card = deck.head;
    for (int seen = 0; seen <= cardsAtMost && canRead(card, sizeof *card); seen++) {
        fprintf(report, "%s%llu,%d,%d", seen ? "," : "", ADDRESS(card), (int)card->rank,
                (int)card->suit);
        card = card->next;
    }
    fprintf(report, "],%llu]\n", ADDRESS(card));
}

static void reportDeck(const char *name, Deck deck)
{
    struct deck unreadable = {(Card)deck, NULL, 0}; /* so that the walk stops at the deck itself */
    reportList(name, deck, canRead(deck, sizeof *deck) ? *deck : unreadable);
}

static void reportCard(const char *name, Card card)
{
    reportList(name, NULL, (struct deck){card, card, card != NULL});
}

static void reportNumber(int number)
{
    fprintf(report, "[\"number\",%d]\n", number);
}

/* How much it has grown by. */
static void reportStderr(off_t before)
{
    fprintf(report, "[\"stderr\",%ld]\n", (long)(lseek(STDERR_FILENO, 0, SEEK_CUR) - before));
}

/* How much had reached stdout, and how much once it is flushed. */
static void reportPrinting(void)
{
    long flushed = (long)lseek(STDOUT_FILENO, 0, SEEK_CUR);
    fflush(stdout);
    fprintf(report, "[\"printed\",%ld,%ld]\n", flushed, (long)lseek(STDOUT_FILENO, 0, SEEK_CUR));
}

static int readNumber(void)
{
    int number;
    if (fscanf(calls, "%d", &number) != 1)
        abort();
    return number;
}

/* A size, a space, and then two letters for each card. */
static Deck readDeck(Deck same)
{
    int size = readNumber();
    if (size < 0)
        return size == SAME_DECK ? same : NULL;
    fgetc(calls);
    Deck deck = calloc(1, sizeof *deck);
    for (Card *link = &deck->head; deck->size < size; deck->size++) {
        Card card = calloc(1, sizeof *card);
        card->rank = (enum Rank)(fgetc(calls) - 'a');
        card->suit = (enum Suit)(fgetc(calls) - 'a');
        deck->tail = *link = card;
        link = &card->next;
    }
    cardsAtMost += size;
    return deck;
}

static bool readCall(struct call *call)
{
    if (fscanf(calls, "%31s", call->function) != 1)
        return false;
    call->first = readNumber();
    call->second = readNumber();
    call->milliseconds = readNumber();
    allocationsUntilFailure = readNumber();
    cardsAtMost = 0;
    call->deck = readDeck(NULL);
    call->hand = readDeck(call->deck);
    call->loose = readDeck(NULL);
    return true;
}

static void make(const struct call *call)
{
    Deck deck = call->deck;
    Card card = call->loose->head;
    if (IS(createCard))
        reportCard("result", createCard((enum Rank)call->first, (enum Suit)call->second));
    else if (IS(freeCard))
        freeCard(card);
    else if (IS(getRank))
        reportNumber((int)getRank(card));
    else if (IS(getSuit))
        reportNumber((int)getSuit(card));
    else if (IS(createEmptyDeck))
        reportDeck("result", createEmptyDeck());
    else if (IS(createFullDeck))
        reportDeck("result", createFullDeck());
    else if (IS(CreateDeck))
        reportDeck("result", CreateDeck());
    else if (IS(freeDeck))
        freeDeck(deck);
    else if (IS(deckSize))
        reportNumber(deckSize(deck));
    else if (IS(shuffle))
        shuffle(deck, call->first);
    else if (IS(ShuffleCard))
        ShuffleCard(deck, (uint64_t)call->first);
    else if (IS(sort))
        sort(deck);
    else if (IS(draw))
        reportCard("result", draw(deck));
    else if (IS(insertIntoHand))
        insertIntoHand(deck, card);
    else if (IS(addToBottom))
        addToBottom(deck, card);
    else if (IS(dealCards))
        dealCards(deck, call->hand, call->first);
    else if (IS(printDeck))
        printDeck(deck);
}

/* The sanitizer answers an abort with the lines that were running. */
static void giveUp(int signal)
{
    static const char message[] = "\nOUT OF TIME\n";
    (void)signal;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    abort();
}

/* Processor time, so that a busy machine cannot make a good file look slow. Zero is no limit. */
static void limitTime(int milliseconds)
{
    struct itimerval limit = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
    setitimer(ITIMER_PROF, &limit, NULL);
    alarm(milliseconds ? SECONDS_ASLEEP : 0);
}

/* Takes the file of calls, and a file for what they print. */
int main(int argc, char **argv)
{
    report = fdopen(dup(STDOUT_FILENO), "w");
    if (argc != 3 || !(calls = fopen(argv[1], "r")) || !freopen(argv[2], "w", stdout))
        return EXIT_FAILURE;
    signal(SIGPROF, giveUp);
    signal(SIGALRM, giveUp);

    for (struct call call; readCall(&call);) {
        reportDeck("given deck", call.deck);
        reportDeck("given hand", call.hand);
        reportCard("given card", call.loose->head);
        off_t errorsBefore = lseek(STDERR_FILENO, 0, SEEK_CUR);
        limitTime(call.milliseconds);
        make(&call);
        limitTime(0);
        reportDeck("deck", call.deck);
        reportDeck("hand", call.hand);
        reportStderr(errorsBefore);
        reportPrinting();
        fflush(report);
    }
    return EXIT_SUCCESS;
}
