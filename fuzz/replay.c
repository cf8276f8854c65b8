/* Stands in for libFuzzer: runs a target on each file that is named. */
#include "fuzz.h"

int main(int count, char **paths)
{
    EXPECT(count > 1);
    for (int i = 1; i < count; i++) {
        struct om_bytes bytes;
        EXPECT(om_read_file(paths[i], NULL, &bytes, NULL) == OMINO_OK);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes.data, bytes.size);
        free(bytes.data);
    }
    return 0;
}
