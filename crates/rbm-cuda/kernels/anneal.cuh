// One step along an annealing path, from inverse temperature `from` to `to`, in two halves.

#include "units.cuh"

// softplus(base + to × slope) − softplus(base + from × slope), with no digits lost to their size.
__device__ inline float softplus_growth(float base, float slope, float from, float to) {
    float before = base + from * slope, after = base + to * slope;
    float linear = fminf(before, after) > 0 ? (to - from) * slope
                                            : fmaxf(after, 0.0f) - fmaxf(before, 0.0f);
    float tail_before = expf(-fabsf(before)), tail_after = expf(-fabsf(after));
    return linear + log1pf((tail_after - tail_before) / (1 + tail_before));
}

// Weighs each chain's visible state, and draws its hidden one. A chain's log weight is the sum of
// its row of `log_weights`, which has an entry for each tile.
KERNEL weigh_and_draw_hidden(Layer layer, Reals visible_bias, Reals visible_base,
                             Reals hidden_base, Bits visible, Bits hidden, double *log_weights,
                             float from, float to, Key key) {
    Task task(visible.rows);
    const u32 tiles = layer.bias.tiles();
    if (task.tile >= tiles) return;

    float excess = 0;
    for (u32 unit = task.tile * LANES + lane(); unit < visible.columns; unit += tiles * LANES)
        excess += visible.at(task.row, unit) * (visible_bias.data[unit] - visible_base.data[unit]);
    float growth = (to - from) * excess;

    Pair input = layer.input(visible, task);
    for (u32 half = 0; half < 2; half++) {
        u32 unit = task.column(half);
        float base = hidden_base.data[unit], slope = input.half[half] - base;
        if (unit < hidden.columns) growth += softplus_growth(base, slope, from, to);
        draw(hidden, task, half, sigmoid(base + to * slope), key);
    }
    growth = warp_sum(growth);
    if (lane() == 0) log_weights[u64(task.row) * tiles + task.tile] += growth;
}

KERNEL draw_visible(Layer layer, Reals visible_base, Bits hidden, Bits visible, float to, Key key) {
    Task task(hidden.rows);
    if (task.tile >= layer.bias.tiles()) return;
    Pair input = layer.input(hidden, task);
    for (u32 half = 0; half < 2; half++) {
        float base = visible_base.data[task.column(half)];
        draw(visible, task, half, sigmoid(base + to * (input.half[half] - base)), key);
    }
}
