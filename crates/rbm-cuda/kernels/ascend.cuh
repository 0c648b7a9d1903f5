// The parameter update: first the weights, then the biases, which depend on the weights' change.

#include "warp.cuh"

struct Step {
    float rate, l1, l2;
    // Momentum uses only the first decay.
    float decay[2], correction[2], epsilon;
};

// One tensor of parameters. It has no running averages, one for momentum, or two for Adam.
struct Tensor {
    Reals values;
    const float *gradient;
    float *averages[2];

    __device__ float change(u64 at, float slope, const Step &step) const {
        if (!averages[0]) return step.rate * slope;
        float &mean = averages[0][at];
        if (!averages[1]) return step.rate * (mean = step.decay[0] * mean + slope);
        float &square = averages[1][at];
        mean = step.decay[0] * mean + (1 - step.decay[0]) * slope;
        square = step.decay[1] * square + (1 - step.decay[1]) * slope * slope;
        float root = sqrtf(square * step.correction[1]);
        return step.rate * mean * step.correction[0] / (root + step.epsilon);
    }
};

// A block takes a square of W whose side is a warp. It leaves its part of δW λ in a row of
// `visible_shifts`, and its part of δWᵀμ in a row of `hidden_shifts`.
KERNEL ascend_weights(Tensor weights, Reals transpose, Reals mu, Reals lambda,
                      Reals visible_shifts, Reals hidden_shifts, Step step) {
    const u32 across = blockIdx.x % visible_shifts.rows, down = blockIdx.x / visible_shifts.rows;
    // The spare column spreads a column of the square over all memory banks.
    __shared__ float values[LANES][LANES + 1], changes[LANES][LANES + 1];

    for (u32 line = warp(); line < LANES; line += WARPS) {
        u32 visible = down * LANES + line, hidden = across * LANES + lane();
        float change = 0;
        if (visible < mu.columns && hidden < lambda.columns) {
            float &weight = weights.values.row(visible)[hidden];
            u64 at = &weight - weights.values.data;
            float decay = step.l2 * weight + (weight == 0 ? 0 : copysignf(step.l1, weight));
            change = weights.change(at, weights.gradient[at] - decay, step);
            values[line][lane()] = weight += change;
        }
        changes[line][lane()] = change;
        float shift = warp_sum(change * lambda.data[hidden]);
        if (lane() == 0) visible_shifts.row(across)[visible] = shift;
    }
    __syncthreads();
    for (u32 line = warp(); line < LANES; line += WARPS) {
        u32 hidden = across * LANES + line, visible = down * LANES + lane();
        if (visible < mu.columns && hidden < lambda.columns)
            transpose.row(hidden)[visible] = values[lane()][line];
        float shift = warp_sum(changes[lane()][line] * mu.data[visible]);
        if (lane() == 0) hidden_shifts.row(down)[hidden] = shift;
    }
}

// A warp takes a unit. Visible units come first.
KERNEL ascend_biases(Tensor visible, Tensor hidden, Reals visible_shifts, Reals hidden_shifts,
                     Step step) {
    const u32 number = blockIdx.x * WARPS + warp();
    const bool is_visible = number < visible.values.columns;
    const Tensor bias = is_visible ? visible : hidden;
    const Reals shifts = is_visible ? visible_shifts : hidden_shifts;
    const u32 unit = number - (is_visible ? 0 : visible.values.columns);
    if (unit >= bias.values.columns) return;

    float shift = 0;
    for (u32 part = lane(); part < shifts.rows; part += LANES) shift += shifts.row(part)[unit];
    shift = warp_sum(shift);
    if (lane() == 0) bias.values.data[unit] += bias.change(unit, bias.gradient[unit], step) - shift;
}

KERNEL blend(Reals ours, float keep, Reals theirs, float share) {
    Task task(ours.rows);
    if (task.tile >= ours.tiles()) return;
    for (u32 half = 0; half < 2; half++) {
        float &value = ours.row(task.row)[task.column(half)];
        value = keep * value + share * theirs.row(task.row)[task.column(half)];
    }
}
