/* Disjoint sets, with path halving. `links[i]` is a member of the same set as i, and the root of a
 * set links to itself. */
#ifndef OM_BASE_UNION_FIND_H
#define OM_BASE_UNION_FIND_H

#include "base/bits.h"

static inline int om_root_of(int *links, int member)
{
    while (links[member] != member)
        member = links[member] = links[links[member]];
    return member;
}

/* False if they were in one set already. The lower root stays, so sets that only this joins have
 * their lowest member as their root, and no link points upward. */
static inline bool om_unite(int *links, int a, int b)
{
    a = om_root_of(links, a);
    b = om_root_of(links, b);
    links[OM_MAX(a, b)] = OM_MIN(a, b);
    return a != b;
}

#endif
