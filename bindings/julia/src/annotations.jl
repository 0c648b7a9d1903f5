# What samples carry besides their values.

annotations(data::Dataset) = described(rbm_dataset_info, rbm_dataset_describe, data)

"""
    count_missing(data::Dataset) -> Int

The number of missing values.
"""
count_missing(data::Dataset) = Int(annotations(data).missing)

"""
    weights(data::Dataset) -> Vector{Float64} or nothing

How much each sample counts, if that was given.
"""
function weights(data::Dataset)
    annotations(data).has_weights == 0 && return nothing
    return filling(buffer -> rbm_dataset_get_weights(data, buffer), zeros(size(data, 2)))
end

"""
    labels(data::Dataset) -> Vector of (; column, name, cells)

The columns of a file that were left out, with their text for each sample.
"""
function labels(data::Dataset)
    return map(0:annotations(data).labels-1) do index
        column = Ref{Csize_t}()
        name = copied_text(rbm_dataset_get_label, data, index, column)
        cell(row) = copied_text(rbm_dataset_get_label_cell, data, index, row - 1)
        (; column = Int(column[]) + 1, name, cells = cell.(axes(data, 2)))
    end
end

"""
    LibRBM.words(data::Dataset, unit) -> (off, on)

How a file spelt a binary variable's two values, such as `("democrat", "republican")`.
"""
function words(data::Dataset, unit::Integer)
    checkindex(Bool, axes(data, 1), unit) || throw(BoundsError(data, (unit, :)))
    return map(is_on -> copied_text(rbm_dataset_get_word, data, unit - 1, is_on), (0, 1))
end

"""
    hold_out(data::Dataset, share; seed = 0) -> (rest, held)

Holds out a random `share` of the samples. Both parts keep their order, weights and labels.
"""
function hold_out(data::Dataset, share::Real; seed::Integer = 0)
    rest, held = Handle{rbm_dataset}(), Handle{rbm_dataset}()
    rbm_dataset_split(data, share, seed, rest, held)
    return Dataset(rest), Dataset(held)
end
