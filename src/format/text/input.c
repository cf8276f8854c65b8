/* Reads a whole file or pipe into memory. */
#include "format/text/text.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/number.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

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

omino_status om_check_quota(const struct om_quota *quota, const char *name, const char *data,
                            size_t size, size_t *count, omino_error *error)
{
    char first = quota->counted[0], second = quota->counted[1];
    for (size_t start = 0; start < size; start += 128) {
        uint8_t found = 0; /* as narrow as the bytes, for the vector lanes */
        for (size_t i = start; i < OM_MIN(start + 128, size); i++)
            found += (data[i] == first) | (data[i] == second);
        *count += found;
    }
    if (*count > quota->most)
        return om_bad_input(error, "%s: there are too many %s; the limit is %s", name,
                            quota->things, om_grouped(quota->most).text);
    return OMINO_OK;
}

struct reading {
    int descriptor;
    const struct om_quota *quota;
    struct om_bytes *bytes;
    size_t capacity;
};

/* Reads to the end. Unless it `keeps` them, each chunk is only counted, and then overwritten. */
static omino_status read_chunks(struct reading *reading, bool keeps, omino_error *error)
{
    struct om_bytes *bytes = reading->bytes;
    for (size_t counted = 0, total = 0; total <= OM_MAX_INPUT_BYTES;) {
        if (!OM_RESERVE(bytes->data, reading->capacity, bytes->size + CHUNK + 1))
            return om_no_memory(error);
        char *chunk = bytes->data + bytes->size;
        ssize_t got = read(reading->descriptor, chunk, CHUNK);
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return cannot_read(bytes->name, error);
        chunk[got] = '\0';
        if (!got)
            return OMINO_OK;
        total += got;
        bytes->size = keeps || total == (size_t)got ? total : bytes->size; /* the start stays */
        const struct om_quota *quota = reading->quota;
        if (quota && !(quota->spares && quota->spares(bytes)))
            OM_TRY(om_check_quota(quota, bytes->name, chunk, got, &counted, error));
    }
    return too_large(bytes->name, error);
}

static omino_status read_all(struct reading *reading, omino_error *error)
{
    struct om_bytes *bytes = reading->bytes;
    struct stat file;
    if (fstat(reading->descriptor, &file) != 0 || !S_ISREG(file.st_mode))
        return read_chunks(reading, true, error);
    if (file.st_size > OM_MAX_INPUT_BYTES)
        return too_large(bytes->name, error);
    if (reading->quota && (size_t)file.st_size > reading->quota->most) {
        off_t start = lseek(reading->descriptor, 0, SEEK_CUR);
        OM_TRY(read_chunks(reading, false, error));
        if (lseek(reading->descriptor, start, SEEK_SET) < 0)
            return cannot_read(bytes->name, error);
        bytes->size = 0;
    }
    reading->quota = NULL;
    if (!OM_RESERVE(bytes->data, reading->capacity, file.st_size + CHUNK + 1))
        return om_no_memory(error);
    return read_chunks(reading, true, error);
}

omino_status om_read_file(const char *path, const struct om_quota *quota, struct om_bytes *bytes,
                          omino_error *error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    *bytes = (struct om_bytes){.name = is_stdin ? "stdin" : path};
    int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(path, error);
    omino_status status = read_all(&(struct reading){descriptor, quota, bytes}, error);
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
