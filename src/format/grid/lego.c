#include "format/grid/lego.h"

#include "base/error.h"

#include <stdio.h>
#include <strings.h>

/* The names and ids are BrickLink's. The values are from the LDraw project's LDConfig.ldr. */
static const struct {
    uint16_t id;
    uint32_t color;
    const char *name;
} colors[] = {
    {1, 0xf4f4f4, "White"},
    {2, 0xd7ba8c, "Tan"},
    {3, 0xfac80a, "Yellow"},
    {4, 0xd67923, "Orange"},
    {5, 0xb40000, "Red"},
    {6, 0x00852b, "Green"},
    {7, 0x1e5aa8, "Blue"},
    {11, 0x1b2a34, "Black"},
    {28, 0xbb805a, "Nougat"},
    {34, 0xa5ca18, "Lime"},
    {36, 0x58ab41, "Bright Green"},
    {39, 0x069d9f, "Dark Turquoise"},
    {42, 0x7396c8, "Medium Blue"},
    {47, 0xd3359d, "Dark Pink"},
    {55, 0x70819a, "Sand Blue"},
    {59, 0x720012, "Dark Red"},
    {63, 0x19325a, "Dark Blue"},
    {68, 0x91501c, "Dark Orange"},
    {69, 0x897d62, "Dark Tan"},
    {71, 0x901f76, "Magenta"},
    {80, 0x00451a, "Dark Green"},
    {85, 0x646464, "Dark Bluish Gray"},
    {86, 0x969696, "Light Bluish Gray"},
    {88, 0x5f3109, "Reddish Brown"},
    {89, 0x441a91, "Dark Purple"},
    {90, 0xffc995, "Light Nougat"},
    {103, 0xffec6c, "Bright Light Yellow"},
    {104, 0xff9ecd, "Bright Pink"},
    {105, 0x9dc3f7, "Bright Light Blue"},
    {110, 0xfcac00, "Bright Light Orange"},
    {120, 0x352100, "Dark Brown"},
    {150, 0xaa7d55, "Medium Nougat"},
    {152, 0xd3f2ea, "Light Aqua"},
    {153, 0x469bc3, "Dark Azure"},
    {154, 0xcda4de, "Lavender"},
    {155, 0x77774e, "Olive Green"},
    {156, 0x68c3e2, "Medium Azure"},
    {157, 0xa06eb9, "Medium Lavender"},
    {158, 0xe2f99a, "Yellowish Green"},
    {220, 0xff6d77, "Coral"},
    {236, 0xedff21, "Neon Yellow"},
};

void om_lego_palette(struct om_palette *palette)
{
    palette->count = OM_LENGTH(colors);
    for (int i = 0; i < palette->count; i++) {
        palette->colors[i] = colors[i].color;
        palette->bricklink_ids[i] = colors[i].id;
        snprintf(palette->names[i], OM_MAX_COLOR_NAME, "%s", colors[i].name);
    }
}

int om_bricklink_color(const struct om_palette *palette, int index)
{
    int id = palette->bricklink_ids[index];
    for (size_t i = 0; !id && i < OM_LENGTH(colors); i++)
        if (strcasecmp(palette->names[index], colors[i].name) == 0)
            id = colors[i].id;
    for (size_t i = 0; !id && i < OM_LENGTH(colors); i++)
        if (palette->colors[index] == colors[i].color)
            id = colors[i].id;
    return id;
}
