"""
    train(data; progress, options...) -> Model

Trains a new model for a whole run. `LibRBM.options(:train)` lists the options.

`progress(done, total)` is called at the start, about ten times a second, and at the end. If it
returns `:stop`, the call throws a `CancelledError`; if it throws, the call throws that. To stop
and keep the model, use a [`Trainer`](@ref). With no callback, a long call
[shows its progress](@ref LibRBM.show_progress) in a terminal or a notebook, unless `progress = false`.

```julia
model = train(X; hidden = 100, epochs = 20, sampler = :pt, pt_temperatures = 10)
```
"""
function train(data::Data; progress = nothing, options...)
    settings = parsed_for(data, options, :train)
    return consuming(new_dataset(data, settings)) do data
        Model(computed(rbm_model_train_record, progress, data, settings).model)
    end
end

"""
    Trainer(data; options...)
    Trainer(model, data; options...)

A new model in training, or a copy of `model`, with its data and its chains. Let it run with
[`fit!`](@ref), or make single updates with [`step!`](@ref). `Model(trainer)` copies the model out;
after a `DivergedError` that is the last finite one.

Its properties are `updates`, the `seconds` spent on those, the `learning_rate` of the next, and
the `outcome` of the last `fit!`: `:finished`, `:stopped` or `nothing`.

Tasks that share a trainer take turns.
"""
mutable struct Trainer <: Wrapper
    const handle::Handle{rbm_trainer}
    const lock::ReentrantLock
    "A model of the trainer's size and reading, for which further data is read."
    const first::Model
    "Options that read further data as the training data was read."
    const reading::Options
    const warned::Set{String}
    outcome::Union{Symbol,Nothing}
end

"Makes a trainer by `make(data)`, and gives up `data`."
function new_trainer(make::F, data::Handle{rbm_dataset}, settings::Options) where {F}
    return consuming(data) do data
        trainer = make(data)
        rbm_options_follow_dataset(settings, data)
        set!(settings, "alphabet", :auto) # It is followed now, and arrays of codes would refuse it.
        first = Model(made(rbm_model, rbm_trainer_get_model, trainer))
        note_memory(4 * (model_bytes(first) + prod(data_size(data))))
        Trainer(trainer, ReentrantLock(), first, settings, Set{String}(), nothing)
    end
end

function Trainer(data::Data; options...)
    settings = parsed_for(data, options, :train)
    return new_trainer(new_dataset(data, settings), settings) do data
        made(rbm_trainer, rbm_trainer_new, data, settings)
    end
end

function Trainer(model::Model, data::Data; options...)
    settings = parsed_for(data, options, :train)
    return new_trainer(new_states(model, :visible, data, settings), settings) do data
        made(rbm_trainer, rbm_trainer_new_from_model, model, data, settings)
    end
end

const TABLE_OPTIONS = ("columns", "labels", "two-valued", "weight-column")

"Only a whole set of samples is reweighted as the trainer's own was, and never a batch."
function with_states(use::F, trainer::Trainer, layer::Symbol, states; is_whole = false) where {F}
    states isa Union{Dataset,Nothing} && return use(states)
    return consuming(clone(trainer.reading)) do options
        is_whole || set!(options, "reweight", :auto)
        # An array has only the modelled variables, whatever else the trainer's table had.
        states isa AbstractArray && foreach(name -> set!(options, name, :auto), TABLE_OPTIONS)
        with_states(use, trainer.first, layer, states, options)
    end
end

function Model(trainer::Trainer)
    return Model(@lock trainer.lock made(rbm_model, rbm_trainer_get_model, trainer))
end

"""
    fit!(trainer; progress) -> trainer

Makes the updates that the run still lacks. It ends early if `progress(done, total)` returns `:stop`
or throws, or at Ctrl-C. Calling it again then goes on from there. Each note, such as an event of the
watch, is logged as a warning once.
"""
function fit!(trainer::Trainer; progress = nothing)
    @lock trainer.lock begin
        watching(progress) do callback...
            outcome = answer(rbm_outcome, rbm_trainer_run, trainer, callback...)
            trainer.outcome = outcome == RBM_OUTCOME_FINISHED ? :finished : :stopped
        end
        (; notes) = inspect(trainer; names = (:notes,))
        warn(setdiff(notes, trainer.warned))
        union!(trainer.warned, notes)
    end
    return trainer
end

"""
    fit!(model, data; progress, options...) -> model

Trains `model` further, with new chains and a new schedule. If `progress` returns `:stop`, the model
has the updates so far. After an exception, Ctrl-C included, it is unchanged.
"""
function fit!(model::Model, data::Data; progress = nothing, options...)
    trainer = Trainer(model, data; options...)
    trained = consuming(_ -> Model(fit!(trainer; progress)), handle(trainer))
    @atomic model.handle = handle(trained)
    return model
end

function state(trainer::Trainer)
    return @lock trainer.lock described(rbm_trainer_state, rbm_trainer_get_state, trainer)
end

Base.propertynames(::Trainer) = (:updates, :seconds, :learning_rate, :outcome)

@inline function Base.getproperty(trainer::Trainer, name::Symbol)
    is_state = name === :updates || name === :seconds || name === :learning_rate
    return is_state ? state(trainer)[name] : getfield(trainer, name)
end

function Base.deepcopy_internal(::Trainer, ::IdDict)
    throw(InvalidArgumentError("a trainer cannot be copied: save it, and resume it twice"))
end

function Base.show(io::IO, trainer::Trainer)
    visible, hidden = size(trainer.first)
    status = "busy"
    # Waiting for a run in another task would hang the prompt.
    if !islocked(trainer.lock) && trylock(trainer.lock)
        try
            status = counted(trainer.updates, "update")
        finally
            unlock(trainer.lock)
        end
    end
    return print(io, "Trainer($visible visible, $hidden hidden, $status)")
end
