// Sums of a matrix's rows, for one tile. A layer's input and the gradient's ⟨vhᵀ⟩ are both such sums.
#pragma once

#include "warp.cuh"

// The rows that are listed at a time: sixteen to a lane.
constexpr u32 WINDOW = 16 * LANES;

// The rows of a window that one lane has chosen: `first + step × k` for each set bit k.
struct Choice {
    u32 bits, first, step;
};

// Chooses the rows i for which bit (row, i) is set.
struct AlongRow {
    Bits bits;
    u32 row;

    __device__ Choice operator()(u32 window) const {
        u32 first = 16 * lane(), column = window + first;
        u32 word = column < bits.columns ? bits.row(row)[column / 32] : 0;
        return {word >> first % 32 & 0xFFFF, first, 1};
    }
};

// Chooses the rows i for which bit (i, column) is set.
struct AlongColumn {
    Bits bits;
    u32 column;

    __device__ Choice operator()(u32 window) const {
        u32 chosen = 0, end = min(bits.rows, window + WINDOW);
#pragma unroll 4
        for (u32 row = window + lane(), k = 0; row < end; row += LANES, k++)
            chosen |= u32(bits.at(row, column)) << k;
        return {chosen, lane(), LANES};
    }
};

// The numbers of rows whose loads are all in flight at once.
constexpr u32 BATCH = 8;
struct __align__(16) Batch {
    unsigned short rows[BATCH];
};

// Writes the choices of all lanes one after another, padded with row 0. Returns their number.
__device__ inline u32 write_list(Choice choice, Batch *list) {
    u32 end = __popc(choice.bits);
    for (u32 distance = 1; distance < LANES; distance *= 2) {
        u32 earlier = __shfl_sync(ALL_LANES, end, lane() - distance);
        if (lane() >= distance) end += earlier;
    }
    const u32 count = __shfl_sync(ALL_LANES, end, LANES - 1), spare = count + lane();
    while (choice.bits) {
        u32 k = 31 - __clz(choice.bits);
        choice.bits ^= 1u << k;
        end--;
        list[end / BATCH].rows[end % BATCH] = choice.first + choice.step * k;
    }
    if (spare < div_ceil(count, BATCH) * BATCH) list[spare / BATCH].rows[spare % BATCH] = 0;
    __syncwarp();
    return count;
}

// The sum of the rows of `addends` that `choose` picks in each window.
template <class Choose> __device__ Pair selected_sum(Reals addends, Task task, Choose choose) {
    __shared__ Batch lists[WARPS][WINDOW / BATCH];
    const u32 row_bytes = addends.tiles() * TILE * sizeof(float);
    Pair sum = {};
    for (u32 window = 0; window < addends.rows; window += WINDOW) {
        const char *origin = reinterpret_cast<const char *>(addends.row(window) + task.column(0));
        const Batch *next = lists[warp()];
        for (int left = write_list(choose(window), lists[warp()]); left > 0; left -= BATCH) {
            const Batch batch = *next++;
            Pair values[BATCH];
#pragma unroll
            for (u32 k = 0; k < BATCH; k++) {
                auto addend = reinterpret_cast<const float *>(origin + u64(batch.rows[k]) * row_bytes);
                values[k] = {__ldg(addend), __ldg(addend + LANES)};
            }
#pragma unroll
            for (int k = 0; k < int(BATCH); k++)
                if (k < left) sum = {sum.half[0] + values[k].half[0], sum.half[1] + values[k].half[1]};
        }
        __syncwarp();
    }
    return sum;
}

// The sum of `factor(i)` times row i of `addends`.
template <class Factor> __device__ Pair weighted_sum(Reals addends, Task task, Factor factor) {
    Pair sum = {};
    for (u32 i = 0; i < addends.rows; i++)
        for (u32 half = 0; half < 2; half++)
            sum.half[half] += factor(i) * addends.row(i)[task.column(half)];
    return sum;
}

// The sum of v hᵀ over all rows, for the visible unit `task.row`.
__device__ inline Pair product_sum(Rows v, Reals h, Task task) {
    return v.bits.data ? selected_sum(h, task, AlongColumn{v.bits, task.row})
                       : weighted_sum(h, task, [=](u32 row) { return v.reals.row(row)[task.row]; });
}
