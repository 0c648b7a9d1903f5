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
