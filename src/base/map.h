/* A hash table in an arena, from names in any letter case to pointers. */
#ifndef UNSKEW_BASE_MAP_H
#define UNSKEW_BASE_MAP_H

#include "base/str.h"

typedef struct MapEntry MapEntry;

/* All zeros is an empty map. A copy is good only until either is added to. */
typedef struct {
    MapEntry **buckets;
    uint32_t count, bucket_count;
} Map;

/* NULL when the name is absent. */
void *map_get(const Map *map, Str name);
/* The map borrows the name. Putting NULL removes it. */
void map_put(Arena *arena, Map *map, Str name, void *value);

#endif
