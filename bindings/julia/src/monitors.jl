"""
    monitor!(trainer; valid, log, options...) -> trainer

From now on, measures the model at intervals, which changes no parameter. Any earlier monitor is
dropped. `valid` is validation data, and `log` a file that gets a line for each measured update.

```julia
monitor!(trainer; valid = X_valid, monitor = [:exact, :gap], monitor_every = 500)
```
"""
function monitor!(
    trainer::Trainer;
    valid::Union{Data,Nothing} = nothing, log::Union{AbstractString,Nothing} = nothing, options...,
)
    settings = parsed(options, :monitor)
    with_states(trainer, :visible, valid; is_whole = true) do valid
        @lock trainer.lock rbm_trainer_monitor(trainer, valid, settings, log)
    end
    return trainer
end

const Measurement =
    @NamedTuple{updates::Int, name::Symbol, value::Float64, std_error::Union{Float64,Nothing}}

"""
    measurements(trainer, [name]) -> Vector of (; updates, name, value, std_error)

What [`monitor!`](@ref) has found, oldest first: all of it, or one measure such as
`:exact_log_likelihood`. `std_error` is `nothing` unless the value is an estimate.
"""
function measurements(trainer::Trainer)
    found = inspect(trainer; names = (:measurements,)).measurements
    return Measurement[Measurement((; it..., name = Symbol(it.name))) for it in found]
end

measurements(trainer::Trainer, name::Symbol) = filter(it -> it.name === name, measurements(trainer))

const Event = @NamedTuple{updates::Int, kind::Symbol, message::String}

"""
    events(trainer) -> Vector of (; updates, kind, message)

What the watch has had to say, oldest first. `kind` is `:rolled_back`, `:kept_best` or
`:uneven_modes`.
"""
function events(trainer::Trainer)
    found = inspect(trainer; names = (:events,)).events
    return Event[Event((; it..., kind = keyword(it.kind))) for it in found]
end

"""
    mixing(trainer) -> (; betas, swap_rates, acceptance_rate)

How the chains have mixed. Parallel tempering has inverse temperatures from 1 down to 0, and the
share of accepted swaps between each and the next. Tempered transitions have an acceptance rate.
"""
mixing(trainer::Trainer) = inspect(trainer; names = MIXING)
