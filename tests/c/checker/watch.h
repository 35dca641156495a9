/* Included ahead of the file under test, so that driver.c sees each allocation and its line. */
#include <stdlib.h>
#if __has_include(<malloc.h>)
#include <malloc.h> /* now, as the macros would garble it */
#endif

void *watchedMalloc(size_t size, const char *file, int line);
void *watchedCalloc(size_t count, size_t size, const char *file, int line);
void *watchedRealloc(void *block, size_t size, const char *file, int line);
void watchedFree(void *block, const char *file, int line);

#define malloc(size) watchedMalloc(size, __FILE__, __LINE__)
#define calloc(count, size) watchedCalloc(count, size, __FILE__, __LINE__)
#define realloc(block, size) watchedRealloc(block, size, __FILE__, __LINE__)
#define free(block) watchedFree(block, __FILE__, __LINE__)
