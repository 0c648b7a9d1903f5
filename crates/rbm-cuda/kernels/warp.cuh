// The unit of work: one warp computes one tile of one row, two columns to a lane.
//
// No kernel uses atomics, so every sum has a fixed order and a seed always gives the same bits.
#pragma once

#include "matrix.cuh"

constexpr u32 LANES = 32;
constexpr u32 ALL_LANES = ~0u;
// The warps in a block.
constexpr u32 WARPS = 16;

#define KERNEL extern "C" __global__ void __launch_bounds__(WARPS * LANES)

__device__ inline u32 lane() { return threadIdx.x % LANES; }
__device__ inline u32 warp() { return threadIdx.x / LANES; }

__device__ inline float warp_sum(float value) {
    for (u32 distance = LANES / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

// The warps of a block share a tile, so that they find each other's addends in the cache.
struct Task {
    u32 row, tile;

    __device__ explicit Task(u32 rows) {
        u32 number = blockIdx.x * WARPS + warp();
        row = number % rows;
        tile = number / rows;
    }
    __device__ u32 column(u32 half) const { return tile * TILE + half * LANES + lane(); }
};

// A value for each of a lane's two columns.
struct Pair {
    float half[2];
};

// The sum of those rows i of `addends` for which `is_on(i)`.
template <class IsOn> __device__ Pair selected_sum(Reals addends, Task task, IsOn is_on) {
    // Listing the rows first lets a whole batch of loads be in flight at once.
    constexpr u32 LIST = 512, BATCH = 8;
    __shared__ __align__(16) unsigned short lists[WARPS][LIST];
    unsigned short *list = lists[warp()];
    const u32 stride = addends.tiles() * TILE;
    Pair sum = {};
    for (u32 first = 0; first < addends.rows; first += LIST) {
        u32 count = 0, rows = min(LIST, addends.rows - first);
        u32 chosen = 0;
#pragma unroll
        for (u32 round = 0; round < LIST / LANES; round++) {
            u32 i = round * LANES + lane();
            chosen |= u32(i < rows && is_on(first + i)) << round;
        }
        for (u32 i = lane(); i - lane() < rows; i += LANES, chosen >>= 1) {
            u32 lanes = __ballot_sync(ALL_LANES, chosen & 1);
            if (chosen & 1) list[count + __popc(lanes & ((1u << lane()) - 1))] = i;
            count += __popc(lanes);
        }
        __syncwarp();

        const float *origin = addends.row(first) + task.column(0);
        for (u32 next = 0; next < count; next += BATCH) {
            Pair batch[BATCH] = {};
#pragma unroll
            for (u32 k = 0; k < BATCH; k++) {
                if (next + k >= count) continue;
                const float *addend = origin + u64(list[next + k]) * stride;
                batch[k] = {__ldg(addend), __ldg(addend + LANES)};
            }
#pragma unroll
            for (u32 k = 0; k < BATCH; k++)
                sum = {sum.half[0] + batch[k].half[0], sum.half[1] + batch[k].half[1]};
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
