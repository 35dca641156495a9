/* Included only by the module that cffi generates, after Python.h. */
#include "engine/batch.h"
#include "engine/envs.h"
#include "lock.h"
#include "operations.h"
#include "poker.h"

/* cffi puts these macros round every call to drop the GIL, and two threads
 * could then relink one list at once. */
#undef Py_BEGIN_ALLOW_THREADS
#undef Py_END_ALLOW_THREADS
#define Py_BEGIN_ALLOW_THREADS LOCK();
#define Py_END_ALLOW_THREADS UNLOCK();

/* Nothing here reports through errno, so no call needs to pay for keeping it. */
#undef _cffi_restore_errno
#undef _cffi_save_errno
#define _cffi_restore_errno() ((void)0)
#define _cffi_save_errno() ((void)0)
