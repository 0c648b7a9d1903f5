# The levels of categorical columns, and samples in their words.

"""
    LibRBM.levels(data_or_model) -> Vector

For each variable its levels as strings, in the order of their codes and of their visible units, or
`nothing` if it is not categorical. The vector is empty if all are binary.
"""
function levels(object::Union{Dataset,Model})
    lists = inspect(handle(object); names = (:levels,)).levels
    return Union{Vector{String},Nothing}[it === nothing ? it : String.(it) for it in lists]
end

"""
    LibRBM.residues(data_or_model) -> Vector

For each site of an alignment, the number of its residue in the first sequence, or `nothing` where
that has a gap. The vector is empty for other data.
"""
function residues(object::Union{Dataset,Model})
    return Vector{Union{Int,Nothing}}(inspect(handle(object); names = (:residues,)).residues)
end

"""
    LibRBM.set_levels!(model, levels) -> model

Groups the visible units into variables. `levels` has a list of words or numbers for each, or
`nothing` for a binary one.

```julia
LibRBM.set_levels!(Model(W, b, c), [["red", "green", "blue"], nothing])
```
"""
function set_levels!(model::Model, levels)
    return change!(model) do handle
        with_lists(lists -> rbm_model_set_levels(handle, lists, length(lists)), levels)
    end
end

"""
    LibRBM.variables(model) -> Int

The values in one sample. A binary or real variable is one visible unit, and any other has a unit for
each of its [`LibRBM.levels`](@ref) or bins.
"""
variables(model::Model) = answer(Csize_t, rbm_model_count_columns, model)

legend(data::Dataset) = recorded(rbm_dataset_get_legend, data)

"""
    LibRBM.words(data::Dataset) -> Matrix

The values in the words that they were read in, with `missing` for a gap. Numbers stay numbers.
"""
function words(data::Dataset)
    values, lists = decoded(Matrix{float_of(data)}, data), legend(data).words
    values isa Matrix{Float32} && return in_words.(values, lists)
    cell(value, words, type) = is_numeric(type) && !isnan(value) ? value : in_words(value, words)
    cells = cell.(values, lists, types(data))
    return eltype(cells) <: Real ? values : cells
end

"""
    LibRBM.sequences(data_or_samples) -> Vector{String}

The letters of each sample of an alignment.
"""
function sequences(data::Dataset)
    return [copied_text(rbm_dataset_get_sequence, data, row - 1) for row in axes(data, 2)]
end

"Whole samples: bits as a `BitMatrix`, and any others as their words or numbers."
states_of(data::Dataset) = is_binary(data) ? decoded(BitMatrix, data) : words(data)
