// The moments of weighted rows.

#include "sums.cuh"

// One layer's Σ s x, and its rows times their shares if `scaled` has data. A block takes a unit for
// each lane, and its warps share the rows.
KERNEL weigh_rows(Rows rows, const float *shares, Reals scaled, Reals sums) {
    const u32 unit = blockIdx.x * LANES + lane();
    __shared__ float parts[WARPS][LANES];
    float part = 0, sum = 0;
    for (u32 row = warp(); row < rows.count(); row += WARPS) {
        float term = shares[row] * rows.at(row, unit);
        if (scaled.data) scaled.row(row)[unit] = term;
        part += term;
    }
    parts[warp()][lane()] = part;
    __syncthreads();
    if (warp() > 0 || unit >= sums.columns) return;
    for (u32 other = 0; other < WARPS; other++) sum += parts[other][lane()];
    sums.data[unit] = sum;
}

// Σ s vhᵀ, from the hidden rows times their shares.
KERNEL weigh_products(Rows visible, Reals scaled, Reals sums) {
    Task task(sums.rows);
    if (task.tile >= sums.tiles()) return;
    Pair sum = product_sum(visible, scaled, task);
    for (u32 half = 0; half < 2; half++)
        if (task.column(half) < sums.columns) sums.row(task.row)[task.column(half)] = sum.half[half];
}
