// The centered gradient: first the offsets and the biases, then the weights.

#include "sums.cuh"

// One layer's part in the gradient.
struct Centering {
    Rows data, model;
    Reals offset;
    // The data's mean less the model's.
    float *difference;
    // That difference and the pull toward the sparsity target.
    float *gradient;
    float data_share, model_share, sparsity_cost, sparsity_target;
};

// A block takes a unit for each lane, and its warps share the rows. Visible blocks come first.
KERNEL slide_offsets(Centering visible, Centering hidden, float sliding) {
    const u32 visible_blocks = div_ceil(visible.offset.columns, LANES);
    const bool is_visible = blockIdx.x < visible_blocks;
    const Centering layer = is_visible ? visible : hidden;
    const u32 unit = (blockIdx.x - (is_visible ? 0 : visible_blocks)) * LANES + lane();

    __shared__ float parts[WARPS][LANES];
    auto mean = [&](Rows rows) {
        float part = 0, sum = 0;
#pragma unroll 4
        for (u32 row = warp(); row < rows.count(); row += WARPS) part += rows.at(row, unit);
        parts[warp()][lane()] = part;
        __syncthreads();
        for (u32 other = 0; other < WARPS; other++) sum += parts[other][lane()];
        __syncthreads();
        return sum / rows.count();
    };
    const float data = mean(layer.data), model = mean(layer.model);
    if (warp() > 0 || unit >= layer.offset.columns) return;

    float &offset = layer.offset.data[unit];
    float target = layer.data_share * data + layer.model_share * model;
    // Rounding may not carry an offset out of [0, 1].
    offset = fminf(fmaxf(offset + sliding * (target - offset), 0.0f), 1.0f);
    layer.difference[unit] = data - model;
    layer.gradient[unit] = data - model + layer.sparsity_cost * (layer.sparsity_target - data);
}

// The mean of v hᵀ over the rows of a phase, unless it is `known` already.
__device__ inline Pair correlation(Rows v, Reals h, Reals known, Task task) {
    if (known.data) return {known.row(task.row)[task.column(0)], known.row(task.row)[task.column(1)]};
    Pair sum = product_sum(v, h, task);
    return {sum.half[0] / h.rows, sum.half[1] / h.rows};
}

KERNEL weight_gradient(Centering visible, Centering hidden, Reals data_known, Reals model_known,
                       Reals gradient) {
    Task task(gradient.rows);
    if (task.tile >= gradient.tiles()) return;
    Pair data = correlation(visible.data, hidden.data.reals, data_known, task);
    Pair model = correlation(visible.model, hidden.model.reals, model_known, task);
    float mu = visible.offset.data[task.row], delta_v = visible.difference[task.row];
    for (u32 half = 0; half < 2; half++) {
        u32 unit = task.column(half);
        if (unit >= gradient.columns) break;
        float centering = mu * hidden.difference[unit] + delta_v * hidden.offset.data[unit];
        gradient.row(task.row)[unit] = data.half[half] - model.half[half] - centering;
    }
}
