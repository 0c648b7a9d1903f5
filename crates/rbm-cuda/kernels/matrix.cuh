// Matrices in the device's memory. src/matrix.rs has the same layouts.
#pragma once

using u32 = unsigned int;
using u64 = unsigned long long;

// Rows are padded to a whole number of tiles of this many columns.
constexpr u32 TILE = 64;

__device__ inline u32 div_ceil(u32 count, u32 size) { return (count + size - 1) / size; }

struct Reals {
    float *data;
    u32 rows, columns;

    __device__ u32 tiles() const { return div_ceil(columns, TILE); }
    __device__ float *row(u32 row) const { return data + u64(row) * (tiles() * TILE); }
};

struct Bits {
    u32 *data;
    u32 rows, columns;

    __device__ u32 *row(u32 row) const { return data + u64(row) * (div_ceil(columns, TILE) * 2); }
    __device__ bool at(u32 r, u32 column) const { return row(r)[column / 32] >> column % 32 & 1; }
};

// States or probabilities: only one of the two has data.
struct Rows {
    Bits bits;
    Reals reals;

    __device__ u32 count() const { return bits.data ? bits.rows : reals.rows; }
    __device__ float at(u32 row, u32 column) const {
        return bits.data ? bits.at(row, column) : reals.row(row)[column];
    }
};
