/* Internal: included only by the module that cffi generates, after Python.h. */
#include "operations.h"

/* cffi puts these macros round every call to drop the GIL, and two threads
 * could then relink one list at once. Make one call at a time instead. */
#undef Py_BEGIN_ALLOW_THREADS
#undef Py_END_ALLOW_THREADS
#ifdef Py_GIL_DISABLED
/* Unlike a PyMutex, this keeps its waiters attached to the interpreter. fork()
 * waits for attached threads, so a child never inherits it locked. */
#include <pthread.h>
static pthread_mutex_t oneCallAtATime = PTHREAD_MUTEX_INITIALIZER;
#define Py_BEGIN_ALLOW_THREADS pthread_mutex_lock(&oneCallAtATime);
#define Py_END_ALLOW_THREADS pthread_mutex_unlock(&oneCallAtATime);
#else
#define Py_BEGIN_ALLOW_THREADS
#define Py_END_ALLOW_THREADS
#endif

/* Nothing here reports through errno, so no call needs to pay for keeping it. */
#undef _cffi_restore_errno
#undef _cffi_save_errno
#define _cffi_restore_errno() ((void)0)
#define _cffi_save_errno() ((void)0)

/* The cycle collector runs an ffi.gc destructor while finalizers in the same
 * cycle can still reach the deck. Hidden from the collector, it runs only once
 * the last reference has gone. Nothing leaks, as the object refers to nothing
 * that could form a cycle. cffi cannot pass an object, so this takes its id(). */
static inline void hideFromCollector(uintptr_t id)
{
    PyObject *object = (PyObject *)id;
    if (PyObject_GC_IsTracked(object))
        PyObject_GC_UnTrack(object);
}
