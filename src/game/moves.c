#include "game/moves.h"

#include <assert.h>

/* Only the stack kicks a piece upwards, so from this row it stays within lanes of 32. */
enum { HIGHEST_FOR_32_ROWS = 24 };

struct om_generator om_generator_for(enum om_cpu level)
{
#if OM_X86
    if (level == OM_CPU_AVX512)
        return (struct om_generator){&om_moves_avx512_16, &om_moves_avx512_32,
                                     &om_moves_portable_64};
    if (level == OM_CPU_AVX2)
        return (struct om_generator){&om_moves_avx2_16, &om_moves_avx2_32, &om_moves_portable_64};
#else
    (void)level;
#endif
    return (struct om_generator){&om_moves_portable_16, &om_moves_portable_64,
                                 &om_moves_portable_64};
}

int om_list_moves(const struct om_generator *generator, const struct om_board *board,
                  struct om_pose start, bool with_spins, struct om_pose *placements)
{
    assert(start.piece < OM_TETROMINOES);
    int stack = om_stack_height(board);
    const struct om_move_kernel *kernel = generator->rows_64;
    if (stack <= om_low_stack_limit(start))
        kernel = generator->rows_16;
    else if (OM_MAX(stack, start.y) <= HIGHEST_FOR_32_ROWS)
        kernel = generator->rows_32;
    int count = kernel->list(board, start, with_spins, placements);
    assert(count <= OM_MAX_PIECE_PLACEMENTS);
    return count;
}
