#include "base/usable_memory.h"

#include "base/bits.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* A file that is missing, or that says "max", sets no limit. */
static uint64_t limit_in_file(const char *path)
{
    char text[32] = "";
    FILE *file = fopen(path, "r");
    if (!file)
        return UINT64_MAX;
    uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit ? limit : UINT64_MAX;
}

static uint64_t process_limit(int resource)
{
    struct rlimit limit;
    bool is_set = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return is_set ? limit.rlim_cur : UINT64_MAX;
}

uint64_t om_usable_memory(void)
{
    long pages = sysconf(_SC_PHYS_PAGES), page_size = sysconf(_SC_PAGESIZE);
    const uint64_t limits[] = {
        process_limit(RLIMIT_AS),
        process_limit(RLIMIT_DATA),
        limit_in_file("/sys/fs/cgroup/memory.max"),
        limit_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
    };
    uint64_t least = pages > 0 && page_size > 0 ? (uint64_t)pages * page_size : SIZE_MAX;
    for (size_t i = 0; i < sizeof limits / sizeof limits[0]; i++)
        least = OM_MIN(least, limits[i]);
    return least;
}
