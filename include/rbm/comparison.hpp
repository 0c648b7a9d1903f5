// Two sets of rows side by side. Include <rbm.hpp>, not this file.

#ifndef RBM_COMPARISON_HPP
#define RBM_COMPARISON_HPP

#include <map>

#include "data.hpp"

namespace rbm {

/// Means, covariances, row sums, principal components and nearest neighbours, by the keys of
/// `rbm compare --json`.
class Comparison : public detail::Owner<rbm_comparison, rbm_comparison_free> {
public:
    using Owner::Owner;

    /// The single numbers, such as "mean_rmse".
    std::map<std::string, double> figures() const {
        std::map<std::string, double> found;
        for (const rbm_figure &it : all()) {
            if (!it.is_list) found[it.name] = *it.values;
        }
        return found;
    }

    /// The lists, such as "means" and "other_means".
    std::map<std::string, std::vector<double>> series() const {
        std::map<std::string, std::vector<double>> found;
        for (const rbm_figure &it : all()) {
            if (it.is_list) found[it.name].assign(it.values, it.values + it.count);
        }
        return found;
    }

private:
    std::vector<rbm_figure> all() const {
        auto count = detail::fetch<std::size_t>(rbm_comparison_count_figures, get());
        return detail::collect(count, [&](std::size_t index) {
            return detail::fetch<rbm_figure>(rbm_comparison_get_figure, get(), index);
        });
    }
};

/// Sets other rows, such as a model's samples, beside data.
inline Comparison compare(const Dataset &data, const Dataset &other, const Options &options = {},
                          const Callback &progress = {}) {
    return detail::make_watched<Comparison>(progress, rbm_dataset_compare, data.get(), other.get(),
                                            options.get());
}

}  // namespace rbm

#endif
