/* One thread at a time may work on the lists, whose spare nodes are shared.
 * Where there is a GIL, keeping it is enough. No Python code may run, and no
 * Python object be made or freed, between LOCK and UNLOCK. */
#ifndef PYCARDS_LOCK_H
#define PYCARDS_LOCK_H

#ifdef Py_GIL_DISABLED
/* Unlike a PyMutex, this keeps its waiters attached to the interpreter. fork()
 * waits for attached threads, so a child never inherits it locked. */
#include <pthread.h>
extern pthread_mutex_t pycards_lock;
#define LOCK() pthread_mutex_lock(&pycards_lock)
#define UNLOCK() pthread_mutex_unlock(&pycards_lock)
#else
#define LOCK() ((void)0)
#define UNLOCK() ((void)0)
#endif

#endif
