"""
    Dataset(values::AbstractArray; image_shape, weights, options...)
    Dataset(table::NamedTuple; weights, options...)
    Dataset(source::AbstractString; image_shape, options...)
    Dataset(model, values_or_source; options...)

Samples of bits, levels, numbers or probabilities, in the library's memory. Every function that takes a data set
also takes what one is made from, and converts it for that call.

`values` has a column for each sample; a vector is one sample, and an array of size
`(width, height, samples)` holds pictures. A `source` is a path or a built-in such as
`"shifter:8"`; in a file, each row is a sample. With a `model`, the data is read as that model's
training data was. `image_shape` is `(height, width)`, and `weights` says how much each
sample counts. `missing` and `NaN` are missing values, and come out as `NaN`. What a file's reading
skipped or assumed is logged as warnings, and stays in `LibRBM.inspect(data).notes`.

A `table` has a vector for each variable, of numbers, strings, symbols or `Bool`s, and is read as a file
with a header is. `real` and `binned` name the variables of numbers, and `types = :auto` chooses for each
one. `NamedTuple(data)` gives a table back.

In the variables that `categorical` names, each word or number is a level. A vector of strings is an
alignment, with a sequence for each sample. [`LibRBM.words`](@ref) and [`LibRBM.sequences`](@ref)
give those back.

`size(data)` is `(variables, samples)`. `Matrix(data)`, `BitMatrix(data)` and `data[:, range]` copy the
values out, as they are after any thresholding and flipping. A level is its number if all of its
variable's are numbers, and otherwise its code, from 0. With a real or binned variable they are
`Float64`, in its own units. `count(data)` counts the ones.
"""
struct Dataset <: Wrapper
    handle::Handle{rbm_dataset}
    "Kept once it is known, since finding it out reads all samples."
    is_binary::Base.RefValue{Union{Bool,Nothing}}

    function Dataset(handle::Handle{rbm_dataset})
        note_memory(4 * prod(shape(rbm_dataset_get_shape, handle)))
        return new(handle, Ref{Union{Bool,Nothing}}(nothing))
    end
end

"What can stand for a data set."
const Data = Union{Dataset,AbstractArray,NamedTuple,AbstractString}

"Reads data. A third argument is the model or the data set that `options` follow."
function new_dataset(source::AbstractString, options::Options, _ = nothing)
    return with_warnings(made(rbm_dataset, rbm_dataset_read, source, options))
end

"Logs what was skipped, left out or assumed when this data was read."
with_warnings(data::Handle{rbm_dataset}) = (noted(inspect(data; names = (:notes,))); data)

function new_dataset(values::AbstractVecOrMat, options::Options, earlier = nothing)
    isempty(values) && throw(DataError("the array is empty: its size is $(size(values))"))
    are_sequences(values) && return with_warnings(of_sequences(values, options))
    try
        has_words(values) || return with_warnings(of_numbers(values, options))
        return with_warnings(of_words(values, options, earlier))
    catch failure
        failure isa DataError || rethrow()
        place = r"row (\d+)[:,] column (\d+)" => s"row \2, column \1"
        rethrow(DataError(replace(failure.message, place, r"column (\d+)" => s"row \1")))
    end
end

function of_numbers(values::AbstractVecOrMat, options::Options)
    Missing <: eltype(values) ||
        return made(rbm_dataset, rbm_dataset_new, by_columns(values), options)
    known, mask = by_columns(coalesce.(values, false)), by_columns(ismissing.(values))
    return made(rbm_dataset, rbm_dataset_new_masked, known, mask, options)
end

function new_dataset(values::AbstractArray, options::Options, earlier = nothing)
    ndims(values) == 3 || throw(ShapeError("the array has $(ndims(values)) dimensions, not 1 to 3"))
    width, height, count = size(values)
    handle = new_dataset(reshape(values, width * height, count), options, earlier)
    rbm_dataset_set_image_shape(handle, height, width)
    return handle
end

new_dataset(data::Dataset, ::Options, _ = nothing) = clone(handle(data))

"The options for a call on `data`. Those that say how to read it come too late for a `Dataset`."
function parsed_for(data::Union{Data,Nothing}, @nospecialize(keywords), uses::Symbol...)
    return data isa Union{Dataset,Nothing} ? parsed(keywords, uses...) :
           parsed(keywords, :data, uses...)
end

function Dataset(
    data::Data; image_shape::Union{NTuple{2,Integer},Nothing} = nothing,
    weights::Union{AbstractVector,Nothing} = nothing, options...,
)
    if weights !== nothing && get(options, :reweight, nothing) !== nothing
        throw(OptionError("give weights or reweight, since either would replace the other"))
    end
    handle = new_dataset(data, parsed_for(data, options))
    image_shape === nothing || rbm_dataset_set_image_shape(handle, image_shape...)
    weights === nothing || rbm_dataset_set_weights(handle, as_is(weights))
    return Dataset(handle)
end

function built_in(make, options, sizes::Integer...)
    return Dataset(made(rbm_dataset, make, sizes..., parsed(options, :data)))
end

"""
    bars_and_stripes(side; options...) -> Dataset

Every square picture whose rows, or whose columns, are each all on or all off.
"""
bars_and_stripes(side::Integer; options...) =
    built_in(rbm_dataset_new_bars_and_stripes, options, side)

"""
    shifting_bar(width, length = 1; options...) -> Dataset

A bar of `length` ones at each place on a ring of `width` units.
"""
shifting_bar(width::Integer, length::Integer = 1; options...) =
    built_in(rbm_dataset_new_shifting_bar, options, width, length)

"""
    shifter(width = 8; options...) -> Dataset

Every pattern of bits, then its copy rotated left, not at all or right, then three units that say
which.
"""
shifter(width::Integer = 8; options...) = built_in(rbm_dataset_new_shifter, options, width)

data_size(data) = reverse(shape(rbm_dataset_get_shape, data))

Base.size(data::Dataset) = data_size(data)
Base.size(data::Dataset, axis::Integer) = axis > 2 ? 1 : size(data)[axis]
Base.axes(data::Dataset, axis::Integer) = Base.OneTo(size(data, axis))
Base.lastindex(data::Dataset, axis::Integer) = size(data, axis)
Base.count(data::Dataset) = answer(UInt64, rbm_dataset_count_ones, data)

function is_binary(data::Dataset)
    data.is_binary[] === nothing || return data.is_binary[]::Bool
    return data.is_binary[] = consuming(made(rbm_record, rbm_dataset_inspect, data)) do record
        described(rbm_field, rbm_record_get_field, record, "levels").count == 0
    end
end

function copy_samples!(values::AbstractVecOrMat, data, first::Integer = 1)
    isempty(values) && return values
    # Numbers must come out as themselves, or they could not go back in.
    get = is_binary(data) ? rbm_dataset_get_rows : rbm_dataset_get_decoded_rows
    return filling(buffer -> get(data, first - 1, buffer), values)
end

Base.Matrix{T}(data::Dataset) where {T} = copy_samples!(Matrix{T}(undef, size(data)), data)
Base.Matrix(data::Dataset) = Matrix{float_of(data)}(data)
Base.BitMatrix(data::Dataset) = copy_samples!(BitMatrix(undef, size(data)), data)

"The values as the caller's data had them, before any flip."
decoded(type::Type, data::Dataset) =
    filling(buffer -> rbm_dataset_get_decoded_rows(data, 0, buffer), type(undef, size(data)))

function Base.getindex(data::Dataset, ::Colon, samples::Union{Integer,AbstractUnitRange})
    checkindex(Bool, axes(data, 2), samples) || throw(BoundsError(data, (:, samples)))
    values = Array{float_of(data)}(undef, size(data, 1), size(samples)...)
    return copy_samples!(values, data, first(samples))
end

"""
    means(data::Dataset) -> Vector{Float64}

The weighted mean of each variable's known values, or the share of each of its levels or bins. That of
a real variable is standardised.
"""
function means(data::Dataset)
    (; units) = inspect(handle(data); names = (:units,))
    return filling(buffer -> rbm_dataset_get_means(data, buffer), zeros(units))
end

function Base.show(io::IO, data::Dataset)
    return print(io, "Dataset(", counted(size(data, 2), "sample"), " of ", width_of(data), ")")
end

width_of(data::Dataset) = counted(size(data, 1), is_binary(data) ? "unit" : "variable")
