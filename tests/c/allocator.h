/* Included ahead of every source file, so that the tests see each allocation. */
#include <stdlib.h>

void *failingMalloc(size_t size);
void countingFree(void *block);

#define malloc failingMalloc
#define free countingFree
