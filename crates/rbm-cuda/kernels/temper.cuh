// A Gibbs step with each row at its own inverse temperature, in two halves.

#include "units.cuh"

KERNEL temper_visible(Layer layer, Bits hidden, Bits visible, const float *betas, Key key) {
    Task task(hidden.rows);
    if (task.tile >= layer.bias.tiles()) return;
    Pair input = layer.input(hidden, task);
    for (u32 half = 0; half < 2; half++)
        draw(visible, task, half, sigmoid(betas[task.row] * input.half[half]), key);
}

// E = −b·v − h·(hidden input) is the sum of a row of `energies`, which has an entry for each tile.
KERNEL temper_hidden(Layer layer, Reals visible_bias, Bits visible, Bits hidden, const float *betas,
                     float *energies, Key key) {
    Task task(visible.rows);
    const u32 tiles = layer.bias.tiles();
    if (task.tile >= tiles) return;

    float energy = 0;
    for (u32 unit = task.tile * LANES + lane(); unit < visible.columns; unit += tiles * LANES)
        energy -= visible.at(task.row, unit) * visible_bias.data[unit];
    Pair input = layer.input(visible, task);
    for (u32 half = 0; half < 2; half++)
        if (draw(hidden, task, half, sigmoid(betas[task.row] * input.half[half]), key))
            energy -= input.half[half];
    energy = warp_sum(energy);
    if (lane() == 0) energies[u64(task.row) * tiles + task.tile] = energy;
}
