/* A snapshot is a tiling's structs, field by field, after a tag. A number is folded so that its
 * sign is its lowest bit, and is written 7 bits to a byte, the lowest first; all its bytes but the
 * last have the top bit set. A text is its length and its bytes.
 *
 *     the target:  width, height, its cells, then the optional and the required ones, the colours
 *     the pieces:  for each its moves, its shapes and its kinds
 *     the placements, the summary, and a mosaic's bill
 *
 * People keep these in pickles, so a change needs a new tag, and the reader must keep the old. */
#ifndef OM_FORMAT_TILING_SNAPSHOT_H
#define OM_FORMAT_TILING_SNAPSHOT_H

#define OM_SNAPSHOT_TAG "omino-snapshot 1\n"

#endif
