/* omino: tile, play and stack polyominoes. This header includes all the others. */
#ifndef OMINO_H
#define OMINO_H

#include "omino/base.h"
#include "omino/check.h"
#include "omino/clear.h"
#include "omino/count.h"
#include "omino/env.h"
#include "omino/format.h"
#include "omino/fumen.h"
#include "omino/game.h"
#include "omino/gen.h"
#include "omino/mosaic.h"
#include "omino/pack.h"
#include "omino/report.h"
#include "omino/research.h"
#include "omino/session.h"
#include "omino/shape.h"
#include "omino/tile.h"
#include "omino/tower.h"

#endif
