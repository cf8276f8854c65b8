/* Output to memory, for callers that have no use for a file. */
#ifndef OM_FORMAT_TEXT_BUFFER_H
#define OM_FORMAT_TEXT_BUFFER_H

#include "format/text/output.h"

/* As om_write_file(). A failure leaves `*out` as it was. */
omino_status om_write_buffer(om_writer_fn *write_content, const void *content, omino_buffer **out,
                             omino_error *error);

#endif
