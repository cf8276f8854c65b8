#include "format/mosaic/colors.h"

#include "format/grid/lego.h"
#include "format/grid/palette.h"
#include "format/text/number.h"
#include "format/text/table.h"

#include <stdio.h>
#include <strings.h>

/* Without a '#' it takes six digits, as fewer could be an id, or have lost their zeros. */
static bool parse_value(struct om_span text, uint32_t *value)
{
    long bare = text.length == 6 ? om_hex_value(text.text, 6) : -1;
    if (bare >= 0)
        *value = (uint32_t)bare;
    return bare >= 0 || om_parse_color(text, value);
}

static bool parse_lego_name(const char *name, struct om_given_color *color)
{
    const struct om_lego_color *lego = om_lego_color_named(name);
    if (lego) {
        color->value = lego->value;
        snprintf(color->name, sizeof color->name, "%s", lego->name);
    }
    return lego;
}

static omino_status parse_color(const char *text, const struct om_palette *palette,
                                struct om_given_color *color, omino_error *error)
{
    *color = (struct om_given_color){0};
    if (parse_value((struct om_span){text, strlen(text)}, &color->value))
        return OMINO_OK;
    int matches = 0;
    for (int i = 0; *text && i < palette->count; i++)
        if (om_is_same_color_name(text, palette->names[i]) && !matches++)
            color->value = palette->colors[i];
    if (matches > 1)
        return om_bad_input(error, "several colours are called '%s'; write its value", text);
    if (matches || parse_lego_name(text, color))
        return OMINO_OK;
    if (om_is_digit(*text))
        return om_bad_input(error, "'%s' is not a colour; write all six digits, like #00852b",
                            text);
    return om_bad_input(error,
                        "'%s' is not a colour; write a value like #ff8000, or a name from the "
                        "palette or from lego's, like Dark Red",
                        text);
}

bool om_row_has_color(const struct om_sheet *sheet)
{
    struct om_span cell = sheet->cells[OM_COLOR_COLUMN];
    char name[OM_MAX_COLOR_NAME];
    uint32_t value;
    snprintf(name, sizeof name, "%.*s", (int)cell.length, cell.length ? cell.text : "");
    return parse_value(cell, &value) || om_lego_color_named(name);
}

omino_status om_read_row_color(struct om_sheet *sheet, const struct om_palette *palette,
                               struct om_given_color *color, omino_error *error)
{
    /* Beside a column of values, `color` may hold the names. */
    uint32_t value;
    bool has_both =
        sheet->cells[OM_HEX_COLUMN].length && !parse_value(sheet->cells[OM_COLOR_COLUMN], &value);
    int column = has_both ? OM_HEX_COLUMN : OM_COLOR_COLUMN;
    int names = has_both && !sheet->cells[OM_NAME_COLUMN].length ? OM_COLOR_COLUMN : OM_NAME_COLUMN;
    char text[OM_MAX_CELL_TEXT];
    OM_TRY(om_read_cell_text(sheet, column, text, error));
    if (!*text)
        return om_text_refuse(sheet->text, sheet->line, NULL, error, "this row lacks its colour");
    OM_TRY(om_place_error(sheet, column, parse_color(text, palette, color, error), error));
    if (sheet->cells[names].length)
        OM_TRY(om_read_cell_text(sheet, names, color->name, error));
    struct om_span cell = sheet->cells[OM_BRICKLINK_COLUMN];
    uint64_t id = 0;
    if (cell.length && om_parse_count_at(cell.text, cell.length, 0, UINT16_MAX, &id, NULL))
        return om_sheet_refuse(sheet, OM_BRICKLINK_COLUMN, error,
                               "'%.*s' is not BrickLink's number for a colour",
                               om_shown_length(cell), cell.text);
    color->bricklink_id = (uint16_t)id;
    return OMINO_OK;
}

omino_status om_enter_row_color(struct om_sheet *sheet, const struct om_given_color *color,
                                struct om_palette *palette, omino_error *error)
{
    if (om_palette_find(palette, color->value) < 0)
        OM_TRY(om_place_error(sheet, OM_COLOR_COLUMN, om_add_color(palette, color->value, error),
                              error));
    int index = om_palette_find(palette, color->value);
    char *name = palette->names[index];
    if (!*name)
        memcpy(name, color->name, sizeof color->name);
    if (*color->name && !om_is_same_color_name(name, color->name))
        om_find(&sheet->findings, "this value has another name already, which it keeps",
                sheet->line);
    else if (!palette->bricklink_ids[index])
        palette->bricklink_ids[index] = color->bricklink_id;
    return OMINO_OK;
}

static omino_status read_palette_row(struct om_sheet *sheet, void *palette, omino_error *error)
{
    struct om_given_color color;
    OM_TRY(om_read_row_color(sheet, palette, &color, error));
    return om_enter_row_color(sheet, &color, palette, error);
}

static omino_status read_palette_table(const char *given, const omino_notes *notes,
                                       struct om_palette *palette, omino_error *error)
{
    static const struct om_columns columns = {{OM_COLOR_TITLES}, om_row_has_color};
    struct om_text text;
    struct om_sheet sheet;
    OM_TRY(om_text_or_file("the palette", given, notes, &text, error));
    omino_status status = om_find_header(&text, text.line_count, &columns, &sheet, error);
    if (status == OMINO_OK)
        status = om_read_rows(&sheet, read_palette_row, palette, error);
    if (status == OMINO_OK)
        om_note_sheet(&sheet);
    om_text_free(&text);
    return status;
}

static omino_status parse_list(const char *list, struct om_palette *palette, omino_error *error)
{
    for (struct om_cells items = {list, ','}; items.at;) {
        struct om_span item = om_next_cell(&items);
        char text[OM_MAX_COLOR_NAME];
        struct om_given_color color;
        snprintf(text, sizeof text, "%.*s", om_shown_length(item), item.text);
        OM_TRY(parse_color(text, palette, &color, error));
        OM_TRY(om_add_color(palette, color.value, error));
    }
    return OMINO_OK;
}

static omino_status choose_colors(const char *count, const struct om_image *cells,
                                  struct om_palette *palette, omino_error *error)
{
    uint64_t wanted;
    OM_TRY(om_parse_count(count, 1, OM_MAX_COLORS, &wanted, error));
    return om_choose_palette(cells, (int)wanted, palette) ? OMINO_OK : om_no_memory(error);
}

omino_status om_read_palette(const char *colors, const struct om_image *cells,
                             const omino_notes *notes, struct om_palette *palette,
                             omino_error *error)
{
    if (strcasecmp(colors, "lego") == 0) {
        om_lego_palette(palette);
        return OMINO_OK;
    }
    struct om_count_parts parts;
    bool is_count = om_split_count(colors, &parts);
    if (!is_count && (strpbrk(colors, "./\r\n") || om_path_exists(colors)))
        return read_palette_table(colors, notes, palette, error);
    omino_status status = is_count ? choose_colors(colors, cells, palette, error)
                                   : parse_list(colors, palette, error);
    if (status == OMINO_BAD_INPUT)
        om_error_prepend(error, "`colors`: ");
    return status;
}
