#include "format/text/buffer.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "omino/format.h"

omino_status om_write_buffer(om_writer_fn *write_content, const void *content, omino_buffer **out,
                             omino_error *error)
{
    omino_buffer *buffer = om_allocate(1, sizeof *buffer);
    FILE *file = buffer ? open_memstream(&buffer->data, &buffer->size) : NULL;
    if (!file) {
        free(buffer);
        return om_no_memory(error);
    }
    omino_status status = write_content(file, content, error);
    bool failed = ferror(file);
    if ((fclose(file) != 0 || failed || !buffer->data) && status == OMINO_OK)
        status = om_no_memory(error);
    if (status == OMINO_OK)
        *out = buffer;
    else
        omino_buffer_free(buffer);
    return status;
}

static omino_status write_bytes(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const omino_buffer *buffer = content;
    fwrite(buffer->data, 1, buffer->size, file);
    return OMINO_OK;
}

omino_status omino_buffer_save(const omino_buffer *buffer, const char *path, omino_error *error)
{
    OM_REFUSE_NULL(buffer, error);
    OM_REFUSE_NULL(path, error);
    return om_write_file(path, write_bytes, buffer, error);
}

void omino_buffer_free(omino_buffer *buffer)
{
    if (buffer)
        free(buffer->data);
    free(buffer);
}
