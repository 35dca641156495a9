/* Makes a pycards.games.View of a game in the engine. Game.view is the
 * definition, and tests hold this to it view for view. */
#ifndef PYCARDS_VIEWS_H
#define PYCARDS_VIEWS_H

#include <Python.h>

#include "engine/gofish.h"
#include "engine/log.h"

/* What views are made of: _Parts in pycards/arena/_match.py, which has the
 * indexes of each tuple. */
struct parts {
    PyObject *newView, *dealtClass, *cards, *ranks;
    PyObject *asked, *gave, *fished, *fishedLuckily, *missed, *booked;
    PyObject *hiddenDraws, *hiddenDeals;
};

/* What the views of one game share. None of it leads back to the game, so it is
 * in no cycle. */
struct viewer {
    struct parts parts; /* borrowed from `allParts` */
    PyObject *allParts;
    PyObject *template; /* a view's __dict__, with the fields that never change filled in */
    PyObject *cache;    /* the ViewCache of every view */

    /* As last viewed, or NULL. */
    PyObject *histories[MOST_SEATS];
    PyObject *books;
    int bookCount;
};

/* Each of these returns false or NULL if it has raised. */

/* Once, before any view is made. */
bool pycards_prepare_views(void);

/* The viewer must be zeroed. It needs clearing even if this fails. */
bool pycards_start_viewer(struct viewer *viewer, PyObject *parts, PyObject *template,
                          PyObject *cache);
void pycards_clear_viewer(struct viewer *viewer);

/* The game must keep a log, and have this seat. */
PyObject *pycards_view(struct viewer *viewer, const struct game *game, int seat);

/* A tuple of ints. */
PyObject *pycards_tuple_of(const int *numbers, int count);

#endif
