/* Reads a whole file or pipe into memory. */
#include "format/text/text.h"

#include "base/bits.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 1 << 16 };

static omino_status cannot_read(const char *name, omino_error *error)
{
    if (errno == EISDIR)
        return om_fail(error, OMINO_IO_ERROR, "%s: cannot read it: it is a folder", name);
    return om_fail(error, OMINO_IO_ERROR, "%s: cannot read it: %s", name, strerror(errno));
}

static omino_status too_large(const char *name, omino_error *error)
{
    return om_bad_input(error, "%s: the file is too large; the limit is %d MB", name,
                        OM_MAX_INPUT_BYTES / 1000000);
}

static omino_status read_all(int descriptor, struct om_bytes *bytes, omino_error *error)
{
    struct stat file;
    size_t capacity = FIRST_CAPACITY;
    if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode)) {
        if (file.st_size > OM_MAX_INPUT_BYTES)
            return too_large(bytes->name, error);
        capacity = OM_MAX(capacity, (size_t)file.st_size + 1);
    }
    for (;; capacity = OM_MIN(2 * capacity, (size_t)OM_MAX_INPUT_BYTES + 1)) {
        char *grown = realloc(bytes->data, capacity);
        if (!grown)
            return om_no_memory(error);
        bytes->data = grown;
        while (bytes->size < capacity) {
            ssize_t got = read(descriptor, grown + bytes->size, capacity - bytes->size);
            if (got < 0 && errno != EINTR)
                return cannot_read(bytes->name, error);
            if (got == 0) {
                grown[bytes->size] = '\0';
                return OMINO_OK;
            }
            bytes->size += OM_MAX(got, 0);
        }
        if (bytes->size > OM_MAX_INPUT_BYTES)
            return too_large(bytes->name, error);
    }
}

omino_status om_read_file(const char *path, struct om_bytes *bytes, omino_error *error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    *bytes = (struct om_bytes){.name = is_stdin ? "stdin" : path};
    int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(path, error);
    omino_status status = read_all(descriptor, bytes, error);
    if (!is_stdin)
        close(descriptor);
    if (status == OMINO_OK && !bytes->size)
        status = om_bad_input(error, "%s: the file is empty", bytes->name);
    if (status != OMINO_OK) {
        free(bytes->data);
        *bytes = (struct om_bytes){.name = bytes->name};
    }
    return status;
}

omino_status om_copy_bytes(const char *name, const void *data, size_t size, struct om_bytes *bytes,
                           omino_error *error)
{
    if (size > OM_MAX_INPUT_BYTES)
        return too_large(name, error);
    *bytes = (struct om_bytes){name, om_allocate(size + 1, 1), size};
    if (!bytes->data)
        return om_no_memory(error);
    if (size)
        memcpy(bytes->data, data, size);
    return OMINO_OK;
}

bool om_path_exists(const char *path)
{
    return strcmp(path, "-") == 0 || access(path, F_OK) == 0;
}
