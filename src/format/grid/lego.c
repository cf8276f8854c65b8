#include "format/grid/lego.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { PALETTE_COLORS = 41 };

/* The names and ids are BrickLink's. The values are from the LDraw project's LDConfig.ldr. */
static const struct om_lego_color colors[] = {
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

    /* These are rare or no longer made, so the palette leaves them out. */
    {8, 0x543324, "Brown"},
    {9, 0x8a928d, "Light Gray"},
    {10, 0x545955, "Dark Gray"},
    {23, 0xf6a9bb, "Pink"},
    {24, 0x671f81, "Purple"},
    {25, 0xf06d61, "Salmon"},
    {26, 0xf9b7a5, "Light Salmon"},
    {27, 0x872b17, "Rust"},
    {29, 0xd86d2c, "Earth Orange"},
    {31, 0xf58624, "Medium Orange"},
    {32, 0xf89a39, "Light Orange"},
    {33, 0xffd67f, "Light Yellow"},
    {35, 0xdeea92, "Light Lime"},
    {37, 0x7fc475, "Medium Green"},
    {38, 0xadd9a8, "Light Green"},
    {40, 0x00aaa4, "Light Turquoise"},
    {41, 0x9cd6cc, "Aqua"},
    {43, 0x26469a, "Violet"},
    {44, 0xafbed6, "Light Violet"},
    {48, 0x708e7c, "Sand Green"},
    {49, 0xbcb4a5, "Very Light Gray"},
    {54, 0x75657d, "Sand Purple"},
    {58, 0x88605e, "Sand Red"},
    {62, 0x97cbd9, "Light Blue"},
    {72, 0xabd9ff, "Maersk Blue"},
    {76, 0xb7d425, "Medium Lime"},
    {87, 0x77c9d8, "Sky Blue"},
    {94, 0xf785b1, "Medium Dark Pink"},
    {96, 0xfdc383, "Very Light Orange"},
    {99, 0xc8c8c8, "Very Light Bluish Gray"},
    {161, 0xdd982e, "Dark Yellow"},
    {167, 0xca4c0b, "Reddish Orange"},
    {225, 0xad6140, "Dark Nougat"},
    {240, 0x755945, "Medium Brown"},
    {241, 0xcca373, "Medium Tan"},
};

void om_lego_palette(struct om_palette *palette)
{
    palette->count = PALETTE_COLORS;
    for (int i = 0; i < palette->count; i++) {
        palette->colors[i] = colors[i].value;
        palette->bricklink_ids[i] = colors[i].id;
        snprintf(palette->names[i], OM_MAX_COLOR_NAME, "%s", colors[i].name);
    }
}

static bool starts_gray(const char *at)
{
    return strncasecmp(at, "gray", 4) == 0 || strncasecmp(at, "grey", 4) == 0;
}

bool om_is_same_color_name(const char *one, const char *other)
{
    for (size_t step;; one += step, other += step) {
        one += strspn(one, " _-");
        other += strspn(other, " _-");
        step = starts_gray(one) && starts_gray(other) ? 4 : 1;
        if (!*one || strncasecmp(one, other, 1) != 0)
            return !*one && !*other;
    }
}

const struct om_lego_color *om_lego_color_named(const char *name)
{
    for (size_t i = 0; i < OM_LENGTH(colors); i++)
        if (om_is_same_color_name(name, colors[i].name))
            return &colors[i];
    return NULL;
}

static const struct om_lego_color *color_with_value(uint32_t value)
{
    for (size_t i = 0; i < OM_LENGTH(colors); i++)
        if (colors[i].value == value)
            return &colors[i];
    return NULL;
}

void om_name_lego_colors(struct om_palette *palette)
{
    for (int i = 0; i < palette->count; i++) {
        const struct om_lego_color *lego = color_with_value(palette->colors[i]);
        if (lego && !*palette->names[i])
            snprintf(palette->names[i], OM_MAX_COLOR_NAME, "%s", lego->name);
    }
}

int om_bricklink_color(const struct om_palette *palette, int index)
{
    if (palette->bricklink_ids[index])
        return palette->bricklink_ids[index];
    const struct om_lego_color *lego = om_lego_color_named(palette->names[index]);
    lego = lego ? lego : color_with_value(palette->colors[index]);
    return lego ? lego->id : 0;
}
