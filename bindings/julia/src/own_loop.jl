# The parts of an update, for a sampler or an optimizer of the caller's.

"""
    step!(trainer, [batch]; negatives) -> trainer

Makes one update, on `batch` or else on the next batch of the trainer's data. `negatives` are
visible states drawn from the model, by an annealer say, which replace the trainer's sampler.

The learning rate is constant unless a length was set, such as `updates` or `time`.
"""
function step!(
    trainer::Trainer, batch::Union{Data,Nothing} = nothing;
    negatives::Union{Data,Nothing} = nothing,
)
    feeding(trainer, batch, negatives) do batch, negatives
        negatives === nothing ? rbm_trainer_step(trainer, batch) :
        rbm_trainer_step_with_negatives(trainer, batch, negatives)
    end
    return trainer
end

function feeding(use::F, trainer::Trainer, batch, negatives) where {F}
    return with_states(trainer, :visible, batch) do batch
        with_states(trainer, :visible, negatives) do negatives
            @lock trainer.lock use(batch, negatives)
        end
    end
end

"""
    gradient!(trainer, [batch]; negatives, into) -> (; weights, visible_bias, hidden_bias)

Does all of a [`step!`](@ref) but the step itself: moves the chains, slides the offsets and counts
the update. Returns the gradient of the mean log-likelihood for W and the centered biases, which is
the way up. It includes the pull toward a sparsity target, but no weight decay.

With a real variable it has `precisions` too. [`apply!`](@ref) leaves those alone, and
[`set_model!`](@ref) sets them. `into` is an earlier gradient, whose arrays are used again.

```julia
apply!(trainer, map(part -> 0.05part, gradient!(trainer)))
```
"""
function gradient!(
    trainer::Trainer, batch::Union{Data,Nothing} = nothing;
    negatives::Union{Data,Nothing} = nothing, into = (nothing, nothing, nothing),
)
    visible, hidden = size(trainer.first)
    sizes = (weights = (visible, hidden), visible_bias = (visible,), hidden_bias = (hidden,))
    found = map((array, sizes) -> room(array, Float32, sizes), parts(into), values(sizes))
    it = feeding(trainer, batch, negatives) do batch, negatives
        recorded(rbm_trainer_compute_gradient_record, trainer, batch, negatives)
    end
    slopes = (transpose(reshape(it.weights, hidden, visible)), it.visible_bias, it.hidden_bias)
    gradient = NamedTuple{keys(sizes)}(map(copyto!, found, slopes))
    return it.precisions === nothing ? gradient : (; gradient..., it.precisions)
end

parts(change::NTuple{3,Any}) = change
parts(change::NamedTuple) = (change.weights, change.visible_bias, change.hidden_bias)

"""
    apply!(trainer, change) -> trainer

Adds changes to W and to the centered biases, as they are. `change` is a tuple of three arrays, or
has the names of a [`gradient!`](@ref). The learning rate times that gives the plain update.
"""
function apply!(trainer::Trainer, change::Union{NTuple{3,AbstractArray},NamedTuple})
    @lock trainer.lock rbm_trainer_apply(trainer, parameters(parts(change)...)...)
    return trainer
end

"""
    set_model!(trainer, model) -> trainer

Replaces the parameters and the offsets. The chains, the optimizer's averages and the count of
updates stay.
"""
function set_model!(trainer::Trainer, model::Model)
    @lock trainer.lock rbm_trainer_set_model(trainer, model)
    return trainer
end

"""
    chains(trainer, layer) -> BitMatrix

A column for each persistent chain; of parallel tempering, for each ladder's coldest.
A chain's state is its `:hidden` layer. The `:visible` one is drawn from it, which disturbs nothing.
Variables that are not binary come as in [`Samples`](@ref).
"""
function chains(trainer::Trainer, layer::Symbol)
    code = layer_code(layer)
    states = @lock trainer.lock made(rbm_dataset, rbm_trainer_get_chains, trainer, code)
    return states_of(Dataset(states))
end

"""
    set_chains!(trainer, layer, states) -> trainer

Puts the [`chains`](@ref) at these states of `layer`. From visible ones, the hidden are drawn.
"""
function set_chains!(trainer::Trainer, layer::Symbol, states::Data)
    with_states(trainer, layer, states) do states
        @lock trainer.lock rbm_trainer_set_chains(trainer, layer_code(layer), states)
    end
    return trainer
end

"""
    resume(path, data; threads, device) -> Trainer

The trainer that `LibRBM.save` wrote to `path`. On the same device it goes on bit for bit, or
with `time` for the seconds that were left. `data` must be the samples that it was made with.
Monitors are not saved.
"""
function resume(path::AbstractString, data::Data; options...)
    settings = parsed_for(data, options, :compute)
    return new_trainer(new_states(Model(path), :visible, data, settings), settings) do data
        made(rbm_trainer, rbm_trainer_resume, path, data, settings)
    end
end
