#include "base/map.h"

/* Most maps hold a few names, so entries are made one by one and only the buckets grow. */
enum { FIRST_BUCKETS = 2, GROWTH = 4, MOST_PER_BUCKET = 2 };

struct MapEntry {
    MapEntry *next; /* in its bucket */
    const char *name;
    uint32_t size, hash;
    void *value;
};

static uint32_t hash_name(Str name) {
    return (uint32_t)str_quick_hash_nocase(HASH_SEED, name);
}

static MapEntry *find_entry(const Map *map, Str name, uint32_t hash) {
    MapEntry *entry = map->buckets[hash & (map->bucket_count - 1)];
    while (entry &&
           (entry->hash != hash || !str_equal_nocase((Str){entry->name, entry->size}, name)))
        entry = entry->next;
    return entry;
}

void *map_get(const Map *map, Str name) {
    const MapEntry *entry = map->count ? find_entry(map, name, hash_name(name)) : NULL;
    return entry ? entry->value : NULL;
}

static void add_to_bucket(Map *map, MapEntry *entry) {
    MapEntry **bucket = &map->buckets[entry->hash & (map->bucket_count - 1)];
    entry->next = *bucket;
    *bucket = entry;
}

static void grow(Arena *arena, Map *map) {
    uint32_t bucket_count = map->bucket_count ? map->bucket_count * GROWTH : FIRST_BUCKETS;
    Map larger = {NEW_ARRAY(arena, MapEntry *, bucket_count), map->count, bucket_count};
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (MapEntry *entry = map->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            add_to_bucket(&larger, entry);
        }
    }
    *map = larger;
}

void map_put(Arena *arena, Map *map, Str name, void *value) {
    if (map->count == map->bucket_count * MOST_PER_BUCKET)
        grow(arena, map);
    uint32_t hash = hash_name(name);
    MapEntry *entry = find_entry(map, name, hash);
    if (!entry) {
        entry = arena_take(arena, sizeof *entry);
        entry->hash = hash;
        add_to_bucket(map, entry);
        map->count++;
    }
    *entry = (MapEntry){entry->next, name.data, (uint32_t)name.size, hash, value};
}
