#include "versus/lines.h"

#include "report.h"

#include "base/run.h"
#include "format/game/protocol.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FILES = 2 };

void versus_lines_start(struct versus_lines *lines, int file)
{
    lines->file = file;
    lines->has_ended = lines->is_skipping = false;
    lines->start = lines->end = lines->searched = 0;
}

size_t versus_read(struct versus_lines *lines)
{
    if (lines->start) {
        memmove(lines->bytes, lines->bytes + lines->start, lines->end - lines->start);
        lines->end -= lines->start;
        lines->searched -= lines->start;
        lines->start = 0;
    }
    assert(lines->end <= VERSUS_LONGEST_LINE);
    ssize_t count = read(lines->file, lines->bytes + lines->end, VERSUS_READ_SIZE);
    if (count <= 0) {
        lines->has_ended = count == 0 || (errno != EINTR && errno != EAGAIN);
        return 0;
    }
    lines->end += count;
    return count;
}

bool versus_take_line(struct versus_lines *lines, struct om_span *line)
{
    while (lines->start < lines->end) {
        const char *found =
            memchr(lines->bytes + lines->searched, '\n', lines->end - lines->searched);
        lines->searched = found ? (size_t)(found - lines->bytes) : lines->end;
        *line = (struct om_span){lines->bytes + lines->start, lines->searched - lines->start};
        if (!found && !lines->has_ended && line->length <= VERSUS_LONGEST_LINE)
            return false;
        lines->start = lines->searched += found != NULL;
        bool was_skipping = lines->is_skipping;
        lines->is_skipping = !found;
        if (!was_skipping)
            return true;
    }
    return false;
}

int versus_wait(const struct versus_lines *files, int count, double deadline)
{
    struct pollfd watched[MOST_FILES];
    for (int i = 0; i < count; i++)
        watched[i] = (struct pollfd){files[i].has_ended ? -1 : files[i].file, POLLIN};
    double left = fmax(0, fmin(deadline - om_clock(), 3600));
    struct timespec timeout = {(time_t)left, (long)((left - floor(left)) * 1e9)};
    if (ppoll(watched, count, &timeout, NULL) > 0)
        for (int i = 0; i < count; i++)
            if (watched[i].revents)
                return i;
    return -1;
}

void versus_require_json(void)
{
    struct om_message message;
    omino_error error;
    if (om_read_message("{}", 2, &message, &error) == OMINO_UNSUPPORTED)
        cli_require(OMINO_UNSUPPORTED, &error);
}
