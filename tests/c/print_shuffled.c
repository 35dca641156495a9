/* Prints CreateDeck() shuffled by the seed given, then sorted. */
#include <stdlib.h>

#include "card.h"

int main(int argc, char **argv)
{
    Deck deck = CreateDeck();
    ShuffleCard(deck, strtoull(argv[argc - 1], NULL, 10));
    printDeck(deck);
    sort(deck);
    printDeck(deck);
    freeDeck(deck);
    return 0;
}
