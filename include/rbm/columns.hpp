// Named columns of numbers and words. Include <rbm.hpp>, not this file.

#ifndef RBM_COLUMNS_HPP
#define RBM_COLUMNS_HPP

#include "levels.hpp"
#include "matrix.hpp"

namespace rbm {

/// One column of a table.
struct Column {
    std::string name;
    /// Numbers, or with `words` the place of each cell's word among them. NaN is a missing cell.
    std::vector<double> cells;
    std::vector<std::string> words = {};
};

namespace detail {

/// The data set of these columns, which the caller owns.
inline rbm_dataset *new_dataset(const std::vector<Column> &columns, const rbm_options *options) {
    std::size_t count = columns.size(), rows = count > 0 ? columns[0].cells.size() : 0;
    std::vector<double> cells;
    cells.reserve(rows * count);
    for (const Column &it : columns) {
        if (it.cells.size() != rows) {
            std::string message = "column \"" + it.name + "\" has " +
                                  std::to_string(it.cells.size()) + " cells, but the first has " +
                                  std::to_string(rows);
            throw Error(RBM_ERROR_SHAPE_MISMATCH, message.c_str());
        }
        cells.insert(cells.end(), it.cells.begin(), it.cells.end());
    }
    auto names = collect(count, [&](std::size_t at) { return c_str(columns[at].name); });
    Levels levels = collect(count, [&](std::size_t at) { return columns[at].words; });
    return fetch<rbm_dataset *>(rbm_dataset_new_columns,
                                View::column_major(cells.data(), rows, count).get(), names.data(),
                                LevelLists(levels).get(), options);
}

}  // namespace detail
}  // namespace rbm

#endif
