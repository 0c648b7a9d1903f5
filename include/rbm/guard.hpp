// What the guarded estimate found. Include <rbm.hpp>, not this file.

#ifndef RBM_GUARD_HPP
#define RBM_GUARD_HPP

#include "matrix.hpp"

namespace rbm {

/// The states around one mode. rbm_mode explains the fields.
struct Mode {
    double share, ais_share;
    bool is_missed;
    std::vector<float> visible_means;
};

/// What the guarded estimate adds to log Z and its error. rbm_guard_summary explains the fields.
struct Guard {
    std::string verdict;
    double log_z_lower_bound, ais_log_z, ais_std_error;
    std::vector<Mode> modes;
};

namespace detail {

using GuardHandle = Owner<rbm_guard, rbm_guard_free>;

inline std::optional<Guard> fetch_guard(const GuardHandle &handle, std::size_t visible) {
    if (!handle.get()) return std::nullopt;
    auto it = fetch<rbm_guard_summary>(rbm_guard_get_summary, handle.get());
    auto modes = collect(it.modes, [&](std::size_t index) {
        std::vector<float> means;
        rbm_buffer room = buffer(means, 1, visible);
        auto mode = fetch<rbm_mode>(
            [&](rbm_mode *to) { return rbm_guard_get_mode(handle.get(), index, to, &room); });
        return Mode{mode.share, mode.ais_share, mode.is_missed, means};
    });
    return Guard{it.verdict, it.log_z_lower_bound, it.ais_log_z, it.ais_std_error, modes};
}

} // namespace detail
} // namespace rbm

#endif
