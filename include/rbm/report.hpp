// HTML pages and plots. Include <rbm.hpp>, not this file.

#ifndef RBM_REPORT_HPP
#define RBM_REPORT_HPP

#include "comparison.hpp"
#include "model.hpp"
#include "study.hpp"

namespace rbm {

struct Plot {
    /// A name for its file.
    std::string name;
    std::string svg;
};

/// One HTML page that needs no network and no scripts, and its plots.
class Report : public detail::Owner<rbm_report, rbm_report_free> {
public:
    using Owner::Owner;

    static Report of_model(const std::string &title, const Model &model,
                           const std::optional<Dataset> &data = {}, const Options &options = {},
                           const Callback &progress = {}) {
        return detail::make_watched<Report>(progress, rbm_report_new_for_model,
                                            detail::c_str(title), model.get(), detail::if_any(data),
                                            options.get());
    }

    static Report of_study(const Results &results, const Options &options = {}) {
        return Report(
            detail::fetch<rbm_report *>(rbm_report_new_for_study, results.get(), options.get()));
    }

    static Report of_comparison(const Comparison &comparison, const std::string &name = "Data",
                                const std::string &other_name = "Other") {
        return Report(detail::fetch<rbm_report *>(rbm_report_new_for_comparison, comparison.get(),
                                                  detail::c_str(name), detail::c_str(other_name)));
    }

    std::string html() const { return info().html; }

    std::vector<Plot> plots() const {
        rbm_report_info it = info();
        return detail::collect(it.plots.count, [&](std::size_t index) {
            return Plot{it.plot_names.items[index], it.plots.items[index]};
        });
    }

    void save(const Path &path) const {
        check(rbm_report_save(get(), detail::c_str(path.string())));
    }

    void save_plots(const Path &folder) const {
        check(rbm_report_save_plots(get(), detail::c_str(folder.string())));
    }

private:
    rbm_report_info info() const {
        return detail::fetch<rbm_report_info>(rbm_report_describe, get());
    }
};

}  // namespace rbm

#endif
