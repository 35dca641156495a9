#ifndef PYCARDS_COMPARING_H
#define PYCARDS_COMPARING_H

#include <Python.h>
#include <stdbool.h>

/* Adds CardBase, SuitBase and RankBase. Returns false if it has raised. */
bool pycards_add_comparing_bases(PyObject *module);

#endif
