// A layer's inputs, and draws of its units.
#pragma once

#include "sums.cuh"

// The streams of rbm-kernels/src/random.rs, so that both devices draw the same numbers.
struct Key {
    u64 value;

    __device__ Key branch(u64 index) const {
        u64 x = value + (index + 1) * 0x9E3779B97F4A7C15;
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
        x = (x ^ x >> 27) * 0x94D049BB133111EB;
        return {x ^ x >> 31};
    }

    __device__ float uniform(u32 unit) const {
        u32 x = unit * 0x9E3779B9 + u32(value);
        x = (x ^ x >> 16) * 0x21F0AAAD;
        x = (x ^ x >> 15 ^ u32(value >> 32)) * 0x735A2D97;
        return float(x >> 8 | 1) * (1.0f / (1 << 24));
    }
};

// A layer's biases, and its weights: a row for each unit of the other layer.
struct Layer {
    Reals weights, bias;

    __device__ Pair biased(Pair sum, Task task) const {
        return {sum.half[0] + bias.data[task.column(0)], sum.half[1] + bias.data[task.column(1)]};
    }

    __device__ Pair input(Bits given, Task task) const {
        return biased(selected_sum(weights, task, AlongRow{given, task.row}), task);
    }

    __device__ Pair input(Reals given, Task task) const {
        auto mean = [=](u32 unit) { return given.row(task.row)[unit]; };
        return biased(weighted_sum(weights, task, mean), task);
    }
};

__device__ inline float sigmoid(float x) { return 1 / (1 + expf(-x)); }

// Draws half a tile of `states`, each unit on with its probability. Returns this lane's unit.
__device__ inline bool draw(Bits states, Task task, u32 half, float probability, Key key) {
    u32 unit = task.column(half);
    bool on = unit < states.columns && key.branch(task.row).uniform(unit) < probability;
    u32 word = __ballot_sync(ALL_LANES, on);
    if (lane() == 0) states.row(task.row)[unit / LANES] = word;
    return on;
}
