/* The expert's network in floats, forwards and backwards. */
#ifndef TRAINER_NETWORK_H
#define TRAINER_NETWORK_H

#include "engine/expert.h"

/* A float for each unit. Left to find these vectors for itself, gcc is three times as slow. */
enum { LANES = 8, VECTORS = UNITS / LANES };
typedef float vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

struct row {
    vector part[VECTORS];
};

/* A choice, and what a network made of each ask in it. */
struct rating {
    struct choice choice;
    struct row units[MOST_ASKS]; /* before they are rectified */
    float scores[MOST_ASKS];
};

/* Fills in the rest of a rating from its choice. */
void forward(const float *network, struct rating *rating);

/* Adds to the gradient, given the slope of the objective along each ask's score. */
void backward(const float *network, const struct rating *rating, const float *slopes,
              float *gradient);

#endif
