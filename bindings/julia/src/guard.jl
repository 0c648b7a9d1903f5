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

"Frees the handle, which is empty unless the method was the guarded one."
function read_guard(guard::Handle{rbm_guard}, model::Model)
    guard.pointer == C_NULL && return nothing
    return consuming(guard) do guard
        it = described(rbm_guard_summary, rbm_guard_get_summary, guard)
        modes = map(0:it.modes-1) do index
            room, means = sized(rbm_mode), zeros(Float32, size(model, :visible))
            rbm_guard_get_mode(guard, index, room, as_is(means))
            (; fields(room)..., visible_means = is_flipped(model) ? 1 .- means : means)
        end
        verdict = Symbol(replace(it.verdict, '-' => '_'))
        Guard(verdict, it.log_z_lower_bound, it.ais_log_z, it.ais_std_error, modes)
    end
end
