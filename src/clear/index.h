/* A hash table from a key and a tag to a number. It grows, and forgets nothing. */
#ifndef OM_CLEAR_INDEX_H
#define OM_CLEAR_INDEX_H

#include "omino/base.h"

enum { OM_NOT_INDEXED = -1, OM_MAX_INDEXED = 16000000 };

/* Start from {0}. */
struct om_index {
    struct om_index_entry *entries;
    size_t count, slots;
};

/* Or OM_NOT_INDEXED. */
int32_t om_index_get(const struct om_index *index, uint64_t key, uint32_t tag);

/* For a new key and tag, and a number of 0 or more. Past OM_MAX_INDEXED it gives OMINO_LIMIT. */
omino_status om_index_put(struct om_index *index, uint64_t key, uint32_t tag, int32_t number,
                          omino_error *error);

void om_index_free(struct om_index *index);

#endif
