#include "units.cuh"

// Half a Gibbs step. Fills whichever of `means` and `states` have data.
KERNEL half_step(Layer layer, Rows given, Reals means, Bits states, Key key) {
    Task task(given.count());
    if (task.tile >= layer.bias.tiles()) return;
    Pair input = given.bits.data ? layer.input(given.bits, task) : layer.input(given.reals, task);
    for (u32 half = 0; half < 2; half++) {
        float mean = sigmoid(input.half[half]);
        if (means.data) means.row(task.row)[task.column(half)] = mean;
        if (states.data) draw(states, task, half, mean, key);
    }
}
