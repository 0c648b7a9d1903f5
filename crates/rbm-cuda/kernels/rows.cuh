// Changes to some rows of a batch, or to some of their cells.

#include "warp.cuh"

struct RowCopy {
    u32 from, to;
};

// A warp takes a row. No two copies write the same one.
KERNEL copy_rows(Bits from, const RowCopy *copies, u32 count, Bits to) {
    const u32 number = blockIdx.x * WARPS + warp();
    if (number >= count) return;
    const RowCopy copy = copies[number];
    for (u32 word = lane(); word < 2 * div_ceil(to.columns, TILE); word += LANES)
        to.row(copy.to)[word] = from.row(copy.from)[word];
}

// `rows` takes `states` where `free` has a one.
KERNEL clamp_rows(Rows rows, Bits free, Bits states) {
    Task task(free.rows);
    if (task.tile >= div_ceil(free.columns, TILE)) return;
    for (u32 half = 0; half < 2; half++) {
        const u32 unit = task.column(half), word = unit / LANES;
        const u32 mask = free.row(task.row)[word], drawn = states.row(task.row)[word];
        if (rows.reals.data) {
            if (mask >> lane() & 1) rows.reals.row(task.row)[unit] = drawn >> lane() & 1;
        } else if (lane() == 0) {
            u32 &own = rows.bits.row(task.row)[word];
            own = (own & ~mask) | (drawn & mask);
        }
    }
}
