"""
    LibRBM.inspect(object) -> NamedTuple

The keys of `rbm inspect --json` for a [`Dataset`](@ref), a [`Model`](@ref) or a [`Stack`](@ref),
and those of `rbm train --json` for a [`Trainer`](@ref). What does not apply is `nothing`.
"""
inspect(object::Union{Dataset,Model}) = inspect(handle(object))
inspect(stack::Stack) = with_handle(it -> recorded(rbm_stack_inspect, it), stack)
inspect(it::Trainer; names = nothing) = @lock it.lock recorded(rbm_trainer_inspect, it; names)
inspect(data::Handle{rbm_dataset}; names = nothing) = recorded(rbm_dataset_inspect, data; names)
inspect(model::Handle{rbm_model}; names = nothing) = recorded(rbm_model_inspect, model; names)
