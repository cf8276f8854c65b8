/* Covers a plain target with boxes: small rectangles that the pieces tile, or nearly so.
 *
 * A rigid piece tiles a rectangle in very few ways, and two halves that are laid out of phase can
 * never be joined by local changes. But boxes fit together however they were tiled. One beam search
 * down a strip gives the boxes of one width and of every length. The target is cut into rooms, and
 * box_table.c fills each. Every level searches wider strips with a wider beam. */
#include "base/bits.h"
#include "base/error.h"
#include "base/parallel.h"
#include "exact/beam/beam.h"
#include "problem/fit.h"
#include "problem/inquiry.h"
#include "tile/classic/greedy.h"
#include "tile/plain/box_table.h"
#include "tile/plain/rooms.h"

enum { FIRST_BEAM = 24, BEAM_GROWTH = 4, FIRST_THICKNESS = 8, THICKNESS_GROWTH = 3 };

/* Boxes with errors save less, and cost far more to find, so their beam is a level behind. */
enum { LEVELS = 5, LEVELS_WITH_ERRORS = 3, STEPS_PER_ROOM = 50 };

/* The search of the strips that run one way. The two ways take a thread each. */
struct prospector {
    struct om_course course;
    struct om_cover_beam *beam;
    bool is_done[2][OM_MOST_BOX_SIDE + 1]; /* without and with errors, by thickness */
    int length;                            /* of the last strip, or 0 if none was searched */
    uint64_t steps;
    bool lacks_memory;
};

struct boxer {
    struct om_inquiry *inquiry;
    omino_pieces *pieces;
    int extent[2]; /* of the largest rooms */
    struct om_rooms rooms;
    struct om_box_table *table;
    struct prospector prospectors[2];
    int level, thickness; /* of the next strips */
    bool allows_errors;
    uint64_t most_steps;
    int64_t errors; /* of the cover that the table gives */
    bool has_news;  /* that cover has not been laid yet */
    struct om_placement found[OM_MOST_BOX_SIDE * OM_MOST_BOX_SIDE];
};

static void release(void *state)
{
    struct boxer *boxer = state;
    for (int way = 0; way < 2; way++) {
        om_course_release(&boxer->prospectors[way].course);
        om_cover_beam_free(boxer->prospectors[way].beam);
    }
    om_box_table_free(boxer->table);
    omino_pieces_free(boxer->pieces);
    free(boxer->rooms.rooms);
    free(boxer);
}

/* Each piece by itself is a box too, which serves those that are too large for the beam. */
static bool set_up(struct boxer *boxer, struct om_inquiry *inquiry)
{
    boxer->inquiry = inquiry;
    boxer->thickness = 1;
    const omino_pieces *pieces = boxer->pieces = om_pieces_for_bulk(&inquiry->facts);
    int least_side = OM_MAX_SHAPE_SIDE, *extent = boxer->extent;
    for (int i = 0; pieces && i < pieces->shape_count; i++)
        if (om_is_in_stock(pieces, i))
            least_side =
                OM_MIN(least_side, OM_MIN(pieces->shapes[i].width, pieces->shapes[i].height));
    if (!pieces ||
        !om_rooms_find(&boxer->rooms, inquiry->problem->target, least_side, inquiry->run))
        return false;
    inquiry->steps += boxer->rooms.steps;
    for (size_t i = 0; i < boxer->rooms.count; i++) {
        struct om_rectangle room = boxer->rooms.rooms[i];
        extent[0] = OM_MAX(extent[0], room.right - room.left);
        extent[1] = OM_MAX(extent[1], room.bottom - room.top);
    }
    bool has_memory = (boxer->table = om_box_table_new(pieces, extent[0], extent[1])) &&
                      (boxer->prospectors[0].beam = om_cover_beam_new()) &&
                      (boxer->prospectors[1].beam = om_cover_beam_new());
    for (int i = 0; has_memory && i < pieces->shape_count; i++)
        if (om_is_in_stock(pieces, i))
            has_memory =
                om_box_table_add(boxer->table, pieces->shapes[i].width, pieces->shapes[i].height,
                                 &(struct om_placement){.shape = i}, 1);
    return has_memory;
}

static omino_status search_strip(struct boxer *boxer, struct prospector *it, omino_grid *strip)
{
    struct om_run *run = boxer->inquiry->run;
    omino_status status =
        om_course_build(&it->course, &(struct om_problem){strip, boxer->pieces}, false, NULL, run);
    it->steps += it->course.steps;
    OM_TRY(status);
    int64_t errors = boxer->allows_errors ? (int64_t)strip->width * strip->height : 0;
    struct om_cover_beam_request request = {&it->course, FIRST_BEAM,
                                            om_losses_of(&it->course, errors), boxer->most_steps};
    for (int level = boxer->allows_errors; level <= boxer->level; level++)
        request.width *= BEAM_GROWTH;
    struct om_cover_beam_outcome outcome;
    if (!om_cover_beam_run(it->beam, &request, run, &outcome))
        return OMINO_NO_MEMORY;
    it->steps += outcome.steps;
    it->is_done[boxer->allows_errors][boxer->thickness] = outcome.is_complete;
    return OMINO_OK;
}

/* A course runs along its longer side, and down a square. */
static void prospect(void *context, size_t way, int worker)
{
    (void)worker;
    struct boxer *boxer = context;
    struct prospector *it = &boxer->prospectors[way];
    int thickness = boxer->thickness, length = OM_MIN(boxer->extent[!way], OM_MOST_BOX_SIDE);
    it->length = 0;
    it->steps = 0;
    if (thickness > boxer->extent[way] || thickness + (int)way > length ||
        it->is_done[boxer->allows_errors][thickness])
        return;
    omino_grid *strip;
    omino_status status =
        omino_grid_new(way ? length : thickness, way ? thickness : length, NULL, &strip, NULL);
    if (status == OMINO_OK)
        status = search_strip(boxer, it, strip);
    omino_grid_free(strip);
    it->lacks_memory = status == OMINO_NO_MEMORY;
    it->is_done[boxer->allows_errors][thickness] |= status == OMINO_LIMIT;
    it->length = status == OMINO_OK ? length : 0;
}

static bool find_boxes(struct boxer *boxer)
{
    om_parallel_for(boxer->inquiry->run, 2, prospect, boxer);
    int thickness = boxer->thickness;
    for (int way = 0; way < 2; way++) {
        const struct prospector *it = &boxer->prospectors[way];
        boxer->inquiry->steps += it->steps;
        if (it->lacks_memory)
            return false;
        for (int length = 1; length <= it->length; length++) {
            int count = om_cover_beam_cover(it->beam, length * thickness, boxer->found);
            if (count > 0 && !om_box_table_add(boxer->table, way ? length : thickness,
                                               way ? thickness : length, boxer->found, count))
                return false;
        }
    }
    return true;
}

static void count_errors(struct boxer *boxer)
{
    uint64_t steps = om_box_table_join(boxer->table);
    if (!steps)
        return;
    boxer->inquiry->steps += steps + STEPS_PER_ROOM * boxer->rooms.count;
    boxer->has_news = true;
    boxer->errors = boxer->inquiry->facts.cells;
    for (size_t i = 0; i < boxer->rooms.count; i++) {
        struct om_rectangle room = boxer->rooms.rooms[i];
        int width = room.right - room.left, height = room.bottom - room.top;
        boxer->errors += om_box_table_errors(boxer->table, width, height) - (int64_t)width * height;
    }
}

static void go_to_next_strip(struct boxer *boxer)
{
    if (boxer->thickness++ < FIRST_THICKNESS + THICKNESS_GROWTH * boxer->level)
        return;
    boxer->thickness = 1;
    boxer->allows_errors = !boxer->allows_errors && boxer->level < LEVELS_WITH_ERRORS;
    boxer->level += !boxer->allows_errors;
}

/* The first strips are also worth searching for boxes of fewer pieces. */
static bool can_gain(const struct boxer *boxer)
{
    const struct om_inquiry *inquiry = boxer->inquiry;
    if (inquiry->facts.has_mixed_sizes && !boxer->level && !boxer->allows_errors)
        return true;
    return OM_MIN(boxer->errors, inquiry->best->summary.errors) > inquiry->proof.errors &&
           boxer->level < LEVELS;
}

static bool lay_rooms(struct boxer *boxer)
{
    struct om_pool pool = {0};
    struct om_draft draft;
    bool has_memory = om_draft_build(&draft, boxer->inquiry->problem, &pool);
    for (size_t i = 0; has_memory && i < boxer->rooms.count; i++)
        om_box_table_lay(boxer->table, boxer->rooms.rooms[i], &draft);
    has_memory = has_memory && om_offer_completed(boxer->inquiry, &draft);
    om_pool_release(&pool);
    boxer->has_news = false;
    return has_memory;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!inquiry->facts.is_plain)
        return OM_IS_DONE;
    om_run_stage(inquiry->run, "finding boxes", 0);
    if (!turn->state &&
        !((turn->state = om_allocate(1, sizeof(struct boxer))) && set_up(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct boxer *boxer = turn->state;
    uint64_t last_step = inquiry->steps + turn->steps;
    for (count_errors(boxer);
         can_gain(boxer) && inquiry->steps < last_step && om_may_go_on(inquiry);
         go_to_next_strip(boxer)) {
        boxer->most_steps = OM_MIN(om_steps_left(inquiry), OM_MAX(2 * turn->steps, OM_STALL));
        if (!find_boxes(boxer))
            return OM_LACKS_MEMORY;
        count_errors(boxer);
    }
    if (boxer->has_news && om_steps_left(inquiry) && !lay_rooms(boxer))
        return OM_LACKS_MEMORY;
    return can_gain(boxer) ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

const struct om_cover_method om_by_boxes = {take_turn, release, .saves_pieces = true,
                                            .handles = OM_CORNER_JOINS, .needs_incumbent = true};
