#include "agent/kernel.h"

void om_drops_init(struct om_drops *drops, const struct om_setup *setup, int piece)
{
    drops->count = om_list_drops(setup, piece, drops->poses);
    for (int lane = 0; lane < OM_MAX_DROPS; lane++) {
        struct om_pose pose = drops->poses[lane < drops->count ? lane : 0];
        const struct om_form *form = om_form_of(&setup->forms, pose);
        for (int x = 0; x < OM_MAX_BOARD_WIDTH; x++) {
            unsigned cells =
                x >= pose.x && x < pose.x + form->width ? form->columns[x - pose.x] : 0;
            drops->cells[x][lane] = cells;
            drops->underside[x][lane] = cells ? om_lowest_bit(cells) : OM_MAX_BOARD_HEIGHT;
        }
        drops->height[lane] = form->height;
        drops->row_cells[lane] = form->row_cells;
    }
}

struct om_kernels om_kernels_for(enum om_cpu level)
{
#if OM_X86
    if (level == OM_CPU_AVX512 && __builtin_cpu_supports("avx512bitalg") &&
        __builtin_cpu_supports("avx512vpopcntdq"))
        return (struct om_kernels){
            {&om_kernel_popcount_16, &om_kernel_popcount_32, &om_kernel_avx2_64}};
    if (level == OM_CPU_AVX512)
        return (struct om_kernels){
            {&om_kernel_avx512_16, &om_kernel_avx512_32, &om_kernel_avx2_64}};
    if (level == OM_CPU_AVX2)
        return (struct om_kernels){{&om_kernel_avx2_16, &om_kernel_avx2_32, &om_kernel_avx2_64}};
#else
    (void)level;
#endif
    return (struct om_kernels){
        {&om_kernel_portable_16, &om_kernel_portable_32, &om_kernel_portable_64}};
}
