#include <stdlib.h>
#include <stdio.h>
#define TUNE(n, d) (getenv(#n) ? atof(getenv(#n)) : (d))
