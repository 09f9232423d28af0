/* The callbacks of the built-in arrays. Each takes a struct mtg_geometry as its user pointer. */
#ifndef MTG_MODEL_ARRAYS_H
#define MTG_MODEL_ARRAYS_H

#include <mtgqst/model.h>

/* Reads only the x of each position. */
int mtg_near_field_line(const mtgqst_request *request, void *geometry);
int mtg_far_field(const mtgqst_request *request, void *geometry);
int mtg_slowness(const mtgqst_request *request, void *geometry);
int mtg_spherical(const mtgqst_request *request, void *geometry);

#endif
