# What a model says of each sample, some of whose values may be missing.

"""
    score(model, data; progress, options...) -> (; log_probabilities, std_errors, evaluation)

[`evaluate`](@ref), and each sample's own log-probability. Missing values are summed out.
"""
function score(model::Model, data::Data; progress = nothing, options...)
    settings = parsed_for(data, options, :evaluate)
    it = with_states(model, :visible, data, settings) do data
        computed(rbm_model_score_record, progress, model, data, settings)
    end
    scores = (; it.log_probabilities, it.std_errors)
    return (; scores..., evaluation = evaluation_of(Base.structdiff(it, scores)))
end

"The data set that `call` makes of `data`, or for an array its values in the same form."
function mapped(call::F, owner, model::Model, data::Data, progress, settings::Options) where {F}
    found = with_states(model, :visible, data, settings) do data
        watching(progress) do callback...
            Dataset(made(rbm_dataset, call, owner, data, settings, callback...))
        end
    end
    data isa AbstractArray || return found
    are_cells = inspect(handle(found); names = (:binarize,)).binarize in (nothing, "threshold")
    are_cells && are_sequences(model, data) && return sequences(found)
    # A variable that is all `missing` does not show whether it is one of words.
    are_words = are_cells && (has_words(data) || Missing <: eltype(data) && !is_binary(found))
    values = are_words ? words(found) : decoded(Matrix{float_of(found)}, found)
    return per_sample(values, model, data)
end

"""
    complete(model, data; progress, options...)

Fills in missing values, and the variables in `fill_columns`, from the rest of each sample, as `fill`
says: by default with probabilities if all are binary, and otherwise with the likeliest values.
A real or binned variable gets its mean, and `fill_spread` adds its standard deviation at the end.

Numbers give numbers, words give words, and sequences give sequences. A table gives a table with the
same names and unmodelled columns, and with the same element types where they can hold the result.
Anything else gives a [`Dataset`](@ref) with the same labels and weights.

```julia
complete(model, [1, missing, 0]; fill = :likeliest)
```
"""
function complete(model::Model, data::Data; progress = nothing, options...)
    settings = parsed_for(data, options, :complete)
    return mapped(rbm_model_complete, model, model, data, progress, settings)
end

function complete(model::Model, @nospecialize(table::NamedTuple); progress = nothing, options...)
    keywords = unambiguous(options, (:fill_columns,), reading(model).names)
    settings = parsed_for(table, keywords, :complete)
    given = Dataset(new_states(model, :visible, table, settings))
    whole = mapped(rbm_model_complete, model, model, given, progress, settings)
    fill = copied_text(rbm_options_get, settings, "fill")
    are_shares = fill == "probabilities" || fill == "auto" && is_binary(given)
    return completed(table, given, whole, are_shares)
end

"""
    transform(model_or_stack, data; progress, options...)

The probabilities of the hidden units, of a model or of the top of a [`Stack`](@ref). Missing values
are summed out. An array gives an array; anything else gives a [`Dataset`](@ref) to train on.
"""
function transform(model::Model, data::Data; progress = nothing, options...)
    settings = parsed_for(data, options, :transform)
    return mapped(rbm_model_transform, model, model, data, progress, settings)
end
