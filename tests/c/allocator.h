/* Included ahead of every source file, so that the tests see each allocation. */
#include <stdlib.h>

void *failingMalloc(size_t size);
void *failingCalloc(size_t count, size_t size); /* which a replaced card.c may use */
void countingFree(void *block);

#define malloc failingMalloc
#define calloc failingCalloc
#define free countingFree
