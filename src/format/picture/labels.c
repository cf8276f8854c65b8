/* Each row or column of a piece is widened to a rectangle within it. The label takes the one in
 * which it can be largest, and of those the roomiest. */
#include "format/picture/labels.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "format/picture/font.h"
#include "format/picture/picture_parts.h"

struct om_label_text om_label_text(const struct om_picture *picture, uint32_t number, bool has_name)
{
    struct om_label_text it;
    snprintf(it.text, sizeof it.text, "%s%s%s", picture->keys ? picture->keys[number] : "",
             picture->keys && has_name ? " " : "", has_name ? picture->names[number] : "");
    return it;
}

/* The wide letters of East Asia are among those of three bytes or more. */
static int length_in_dots(const char *text)
{
    int columns = 0;
    for (; *text; text += om_quoted_length(text))
        columns += om_quoted_length(text) > 2 ? 2 : 1;
    return columns * OM_GLYPH_ADVANCE;
}

/* The picture, or with `is_turned` its transpose. A marked cell has no room for a label. */
struct view {
    const struct om_picture *picture;
    bool is_turned;
};

static uint32_t number_at(struct view view, int along, int across)
{
    int x = view.is_turned ? across : along, y = view.is_turned ? along : across;
    return om_picture_mark(view.picture, x, y) ? 0 : om_picture_number(view.picture, x, y);
}

static int run_from(struct view view, uint32_t number, int along, int across)
{
    int length = 0;
    while (number_at(view, along + length, across) == number)
        length++;
    return length;
}

static struct om_label widened_run(struct view view, uint32_t number, int along, int across)
{
    int length = run_from(view, number, along, across), first = across, end = across + 1;
    while (run_from(view, number, along, first - 1) >= length)
        first--;
    while (run_from(view, number, along, end) >= length)
        end++;
    return view.is_turned ? (struct om_label){first, along, end - first, length}
                          : (struct om_label){along, first, length, end - first};
}

static int largest_dot(struct om_label_sizes sizes, int cells, const char *text)
{
    int room = cells * sizes.cell - OM_MAX(sizes.cell / 8, 1);
    int dot = OM_MIN(room / OM_MAX(length_in_dots(text), 1), sizes.most_dot);
    return dot >= sizes.least_dot ? dot : 0;
}

/* A name must not make its key much smaller. A key alone is never turned, or 6 could be 9. */
static void fit_text(struct om_label *label, const struct om_picture *picture, uint32_t number,
                     struct om_label_sizes sizes)
{
    if (picture->names) {
        struct om_label_text text = om_label_text(picture, number, true);
        int level = largest_dot(sizes, label->width, text.text);
        int turned = largest_dot(sizes, label->height, text.text);
        label->is_turned = turned > level;
        label->dot = OM_MAX(level, turned);
        label->has_name = !picture->keys || 4 * label->dot >= 3 * sizes.most_dot;
    }
    if (!label->has_name) {
        label->is_turned = false;
        label->dot = largest_dot(sizes, label->width, picture->keys[number]);
    }
}

static bool is_better(struct om_label a, struct om_label b)
{
    return a.has_name != b.has_name     ? a.has_name
           : a.dot != b.dot             ? a.dot > b.dot
           : a.is_turned != b.is_turned ? b.is_turned
                                        : a.width * a.height > b.width * b.height;
}

static void try_runs(struct view view, struct om_label_sizes sizes, struct om_label *labels)
{
    const struct om_picture *picture = view.picture;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            int along = view.is_turned ? y : x, across = view.is_turned ? x : y;
            uint32_t number = number_at(view, along, across);
            if (!number || number_at(view, along - 1, across) == number)
                continue;
            struct om_label label = widened_run(view, number, along, across);
            fit_text(&label, picture, number, sizes);
            if (label.dot && is_better(label, labels[number]))
                labels[number] = label;
        }
}

struct om_label *om_place_labels(const struct om_picture *picture, struct om_label_sizes sizes)
{
    struct om_label *labels = om_allocate(om_picture_highest(picture) + 1, sizeof *labels);
    if (labels) {
        try_runs((struct view){picture, false}, sizes, labels);
        try_runs((struct view){picture, true}, sizes, labels);
    }
    return labels;
}
