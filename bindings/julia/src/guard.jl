"""
What the guarded estimate adds to log Z and its error.

- `verdict`: `:consistent`, `:ais_missed_mass` or `:unconverged`. The first proves nothing.
- `log_z_lower_bound`: a proven lower bound on log Z.
- `ais_log_z`, `ais_std_error`: what plain AIS gives with the same options.
- `modes`: the known modes with a hundredth of the mass or more, heaviest first. Each has its `share`,
  the `ais_share` that AIS found there, `is_missed`, and `visible_means` in the data's coding.
"""
struct Guard
    verdict::Symbol
    log_z_lower_bound::Float64
    ais_log_z::Float64
    ais_std_error::Float64
    modes::Vector{NamedTuple}
end

function guard_of(@nospecialize(it::NamedTuple))
    it.verdict === nothing && return nothing
    mode(it) = (; it.share, it.ais_share, is_missed = it.missed, it.visible_means)
    verdict, modes = keyword(it.verdict), map(mode, it.modes)
    return Guard(verdict, it.log_z_lower_bound, it.ais_log_z, it.ais_std_error, modes)
end
