#ifndef OM_BASE_USABLE_MEMORY_H
#define OM_BASE_USABLE_MEMORY_H

#include <stdint.h>

/* The bytes that the machine, the container and the process's limits allow, as far as they say. */
uint64_t om_usable_memory(void);

#endif
