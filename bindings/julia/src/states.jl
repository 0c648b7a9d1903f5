# The caller's states of a layer, as data sets for a model.

function check_width(values::Union{AbstractArray,Dataset}, model::Model, layer::Symbol)
    sizes, width = size(values), layer === :visible ? variables(model) : size(model, layer)
    (length(sizes) == 3 ? sizes[1] * sizes[2] : get(sizes, 1, 1)) == width && return nothing
    noun = width == size(model, layer) ? "$layer unit" : "variable"
    throw(ShapeError(
        "the data has size $sizes, but the model has $(counted(width, noun)), " *
        "and each column must be one sample",
    ))
end

"To a model of anything but an alignment, a vector of strings is the words of one sample."
are_sequences(model::Model, values::AbstractArray) =
    are_sequences(values) && inspect(handle(model); names = (:alphabet,)).alphabet !== nothing
are_sequences(::Model, ::Data) = false

"Visible states are read as the model's training data was. Hidden ones are taken as they are."
function new_states(model::Model, layer::Symbol, values::AbstractArray, options::Options)
    is_alignment = layer === :visible && are_sequences(model, values)
    is_alignment || check_width(values, model, layer)
    layer === :hidden && return new_dataset(values, unchanged())
    return consuming(clone(options)) do options
        rbm_options_follow_model(options, model)
        new_dataset(are_sequences(values) && !is_alignment ? hcat(values) : values, options, model)
    end
end

function new_states(model::Model, layer::Symbol, @nospecialize(table::NamedTuple), options::Options)
    layer === :hidden && return new_dataset(table, unchanged())
    return consuming(clone(options)) do options
        rbm_options_follow_model(options, model)
        new_dataset(table, options)
    end
end

function new_states(model::Model, layer::Symbol, source::AbstractString, options::Options)
    layer === :hidden && return new_dataset(source, unchanged())
    return with_warnings(made(rbm_dataset, rbm_dataset_read_for_model, model, source, options))
end

function new_states(model::Model, layer::Symbol, data::Dataset, options::Options)
    check_width(data, model, layer)
    return new_dataset(data, options)
end

unchanged() = parsed([:binarize => :none], :data)

"Calls `use` with a data set of `states`, or with `nothing`."
function with_states(use::F, model::Model, layer::Symbol, states, options::Options) where {F}
    states === nothing && return use(nothing)
    return consuming(use, new_states(model, layer, states, options))
end

function Dataset(model::Model, data::Data; options...)
    return Dataset(new_states(model, :visible, data, parsed_for(data, options)))
end
