# The caller's states of a layer, as data sets for a model.

function check_units(values::AbstractArray, units::Integer, layer::Symbol)
    found = ndims(values) == 3 ? size(values, 1) * size(values, 2) : size(values, 1)
    found == units && return nothing
    throw(ShapeError(
        "the array has size $(size(values)), but the model has $(counted(units, "$layer unit")), " *
        "and each column must be one sample",
    ))
end

"Visible states are read as the model's training data was. Hidden ones are taken as they are."
function new_states(model::Model, layer::Symbol, values::AbstractArray, options::Options)
    check_units(values, size(model, layer), layer)
    layer === :hidden && return new_dataset(values, unchanged())
    return consuming(clone(options)) do options
        rbm_options_follow_model(options, model)
        new_dataset(values, options)
    end
end

function new_states(model::Model, layer::Symbol, source::AbstractString, options::Options)
    layer === :hidden && return new_dataset(source, unchanged())
    return made(rbm_dataset, rbm_dataset_read_for_model, model, source, options)
end

new_states(::Model, ::Symbol, data::Dataset, options::Options) = new_dataset(data, options)

unchanged() = parsed([:binarize => :none], :data)

"Calls `use` with a data set of `states`, or with `nothing`."
function with_states(use::F, model::Model, layer::Symbol, states, options::Options) where {F}
    states === nothing && return use(nothing)
    return consuming(use, new_states(model, layer, states, options))
end

function Dataset(model::Model, data::Data; options...)
    return Dataset(new_states(model, :visible, data, parsed_for(data, options)))
end

is_flipped(model::Model) = described(rbm_reading, rbm_model_get_reading, model).flip != 0

"Visible states or probabilities in the coding of the caller's data."
unflip!(values::AbstractArray{T}) where {T} = values .= one(T) .- values
