// Couplings of columns, and effects of changes. Include <rbm.hpp>, not this file.

#ifndef RBM_COUPLINGS_HPP
#define RBM_COUPLINGS_HPP

#include "record.hpp"

namespace rbm {

/// One pair of columns, which count from 0.
struct Coupling {
    std::size_t first, second;
    double score;
    /// If both are binary, the J of spins of -1 and 1.
    std::optional<double> coupling;
};

/// Every pair of columns once, the highest score first.
struct Couplings {
    std::vector<Coupling> pairs;
    std::vector<std::string> notes;
};

/// One change of one cell. Rows and columns count from 0.
struct Effect {
    std::size_t row, column;
    /// As in Dataset::decoded_values, so that words are given by their codes.
    double from, to;
    /// ln p of the changed row, less ln p of the row.
    double effect;
};

/// Every single change of some rows, by row and then by column.
struct Effects {
    std::vector<Effect> changes;
    /// The rows that are changed. Their legend has the words for `from` and `to`.
    Dataset rows;
    std::vector<std::string> notes;
};

/// Ranks the pairs of columns, on average over the rows of `data`, or else over samples.
inline Couplings couplings(const Model &model, const std::optional<Dataset> &data = {},
                           const Options &options = {}, const Callback &progress = {}) {
    auto record = detail::make_watched<Record>(progress, rbm_model_couplings, model.get(),
                                               detail::if_any(data), options.get());
    auto first = record.array("first"), second = record.array("second");
    auto score = record.array("score"), coupling = record.array("coupling");
    auto pair = [&](std::size_t at) {
        return Coupling{static_cast<std::size_t>(first[at]) - 1,
                        static_cast<std::size_t>(second[at]) - 1, score[at],
                        detail::if_number(coupling[at])};
    };
    return {detail::collect(score.size(), pair), record.notes()};
}

/// What each single change of each row adds to its ln p. Missing cells are summed out.
inline Effects effects(const Model &model, const Dataset &data, const Options &options = {},
                       const Callback &progress = {}) {
    auto record = detail::make_watched<Record>(progress, rbm_model_effects, model.get(), data.get(),
                                               options.get());
    auto row = record.array("row"), column = record.array("column");
    auto from = record.array("from"), to = record.array("to"), effect = record.array("effect");
    auto change = [&](std::size_t at) {
        return Effect{static_cast<std::size_t>(row[at]) - 1,
                      static_cast<std::size_t>(column[at]) - 1, from[at], to[at], effect[at]};
    };
    return {detail::collect(effect.size(), change), record.dataset("data"), record.notes()};
}

}  // namespace rbm

#endif
