# How data was read, and how a model was trained.

function reading(handle::Handle)
    how = inspect(handle; names = (:binarize, :flip, :image_shape, :column_names, :coding))
    return (
        binarize = how.binarize === nothing ? nothing : Symbol(how.binarize),
        flip = how.flip,
        image_shape = how.image_shape === nothing ? nothing : Tuple(how.image_shape),
        names = Vector{String}(how.column_names),
        coding = how.coding,
    )
end

"""
    reading(data_or_model) -> (; binarize, flip, image_shape, names, coding)

How a data set, or a model's training data, was read. `binarize` is `nothing` if all values were
bits, `image_shape` is `(height, width)` or `nothing`, and `names` has a file's header, if any.
`coding` says how off and on were spelt, such as `"-1/1"`; arrays that come out hold 0 and 1.
"""
reading(object::Union{Dataset,Model}) = reading(handle(object))

"""
    set_reading!(model; binarize, flip, image_shape, names, coding) -> model

Changes these parts of the model's [`reading`](@ref), and leaves the others.
"""
function set_reading!(model::Model; changes...)
    return change!(handle -> write_reading(handle; reading(handle)..., changes...), model)
end

function write_reading(handle::Handle{rbm_model}; binarize, flip::Bool, image_shape, names, coding)
    word = binarize === nothing ? C_NULL : Symbol(binarize) # A symbol's text is never freed.
    height, width = as_size.(something(image_shape, (0, 0)), :image_shape)
    text(word) = Base.unsafe_convert(Cstring, Base.cconvert(Cstring, word))
    how = rbm_reading(sizeof(rbm_reading), text(word), height, width, 0, text(Symbol(coding)), flip)
    rbm_model_set_reading(handle, Ref(how))
    return rbm_model_set_column_names(handle, String[string(name) for name in names], length(names))
end

"""
    training_record(model) -> Dict{String,String}

Every option that the model was trained with, under the name of the command's flag, and whatever
[`record!`](@ref) has added. It is saved with the model.
"""
training_record(model::Model) = text_dict(inspect(model).training)

"""
    LibRBM.fit_of(model) -> NamedTuple or nothing

What the check at the end of a whole run found: the `verdict` (`"good"`, `"doubtful"` or `"poor"`),
the training rows' `log_likelihood` with its `std_error`, the `independent_log_likelihood`, the
`mean_rmse`, and a `note` unless the verdict is good.
"""
fit_of(model::Model) = inspect(model).fit

"""
    record!(model, name => value...) -> model

Adds entries to the model's [`training_record`](@ref). A value of `nothing` removes one.
"""
function record!(model::Model, entries::Pair...)
    return change!(model) do handle
        for (name, value) in entries
            text = value === nothing ? nothing : string(value)
            rbm_model_set_training_value(handle, string(name), text)
        end
    end
end
