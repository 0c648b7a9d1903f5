# Named columns on their way out, in the caller's words and element types.

"One variable of a data set: numbers, or the codes of its `words`. A gap is `NaN`."
struct Column
    name::String
    cells::Vector{Float64}
    words::Union{Vector{String},Nothing}
    is_binary::Bool
end

"The variables of `data`. With `as_numbers`, a binary one is its probability of being on."
function variables_of(data::Dataset; as_numbers::Bool = false)
    (; names, binarize) = reading(data)
    kinds, lists, values = types(data), levels(data), decoded(Matrix{Float64}, data)
    codes = :categorical in kinds ? as_seen(data) : values
    has_bits = !as_numbers && binarize in (nothing, :threshold)
    return map(enumerate(kinds)) do (at, kind)
        name = get(names, at, "x$at")
        kind === :categorical && return Column(name, codes[at, :], lists[at], false)
        spelling = kind === :binary && has_bits ? [words(data, at)...] : nothing
        Column(name, values[at, :], spelling, kind === :binary)
    end
end

as_seen(data::Dataset) = filling(it -> rbm_dataset_get_rows(data, 0, it), zeros(size(data)))

"What `words` spell, if all are truth values or all plain numbers. A code such as 007 is a word."
function meanings(words::Vector{String})
    all(in(("false", "true")), words) && return words .== "true"
    all(contains(r"^-?(0|[1-9]\d{0,17})\z"), words) && return parse.(Int64, words)
    is_number = contains(r"^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d\d?)?\z"i)
    return all(is_number, words) ? parse.(Float64, words) : words
end

"The cells, with `value(cell)` for those that are known."
function known_or_missing(value::F, ::Type{T}, cells::Vector{Float64}) where {F,T}
    room = Vector{any(isnan, cells) ? Union{T,Missing} : T}(undef, length(cells))
    return map!(cell -> isnan(cell) ? missing : value(cell), room, cells)
end

"The column in the plainest type that holds it."
function plain(column::Column)
    column.words === nothing && return known_or_missing(identity, Float64, column.cells)
    values = meanings(column.words)
    return known_or_missing(code -> values[Int(code)+1], eltype(values), column.cells)
end

"A number or a word as a `T`, or `nothing` if none stands for it."
held(::Type, value) = nothing
held(::Type{Symbol}, word::String) = Symbol(word)
held(::Type{Char}, word::String) = length(word) == 1 ? only(word) : nothing
held(::Type{SubString{String}}, word::String) = SubString(word)
held(::Type{String}, word::String) = word
held(::Type{Bool}, number::Real) = number in (0, 1) ? Bool(number) : nothing
held(::Type{T}, number::Real) where {T<:AbstractFloat} = isfinite(T(number)) ? T(number) : nothing

function held(::Type{T}, number::Real) where {T<:Base.BitInteger}
    return isinteger(number) && typemin(T) <= number <= typemax(T) ? T(number) : nothing
end

function held(::Type{T}, word::String) where {T<:Real}
    number = @something tryparse(Int128, word) tryparse(Float64, word) tryparse(Bool, word) NaN
    return isnan(number) ? nothing : held(T, number)
end

"Turns a known cell of `column` into an element of the caller's vector `like`, or into `nothing`."
function converter(column::Column, like::AbstractVector)
    known = Iterators.filter(cell -> cell !== missing && cell !== nothing, like)
    type = Base.typesplit(eltype(like), Union{Missing,Nothing})
    if !isconcretetype(type)
        type = isempty(known) ? Missing : typeof(first(known))
    end
    column.words === nothing && return number -> held(type, number)
    # Whatever printed as a word stands for it again, be it a date or a value of an enum.
    own = Dict{String,Any}(something(text_of(cell), "") => cell for cell in unique(known))
    # The library spells every Yes and YES of a binary variable as yes.
    alike = Dict{String,Any}(lowercase(word) => cell for (word, cell) in own if column.is_binary)
    value(word) = get(() -> get(() -> held(type, word), alike, word), own, word)
    values = map(value, column.words)
    return code -> values[Int(code)+1]
end

"""
The column in the element type of `like`, if that holds it, and otherwise [`plain`](@ref). In the rows
that are `kept`, the element of `like` stands as it is.
"""
function in_type_of(column::Column, like::AbstractVector, kept = falses(length(column.cells)))
    element, found = converter(column, like), similar(like, length(column.cells))
    for (row, cell) in enumerate(column.cells)
        value = kept[row] ? like[row] : isnan(cell) ? missing : element(cell)
        value !== nothing && value isa eltype(like) || return plain(column)
        found[row] = value
    end
    return found
end

const Entries = Vector{Pair{Symbol,AbstractVector}}

function table_of(entries::Entries)
    names = first.(entries)
    allunique(names) && return NamedTuple{Tuple(names)}(Tuple(last.(entries)))
    twice = findfirst(name -> count(==(name), names) > 1, names)
    throw(DataError("two columns would be named $(names[twice]); rename one"))
end

"Where each variable stood among the columns that it was read from."
places(data) = Int[place + 1 for place in recorded(rbm_dataset_get_legend, data).places]

"""
    NamedTuple(data::Dataset)
    NamedTuple(samples::Samples)

A vector for each variable and each label, in the order that they were read in. Real and binned
variables are `Float64`. The others are `Bool`, `Int`, `Float64` or `String`, as their words spell.
Variables without names are `x1`, `x2` and so on.
"""
function Base.NamedTuple(data::Dataset)
    found = variables_of(data)[sortperm(places(data))]
    entries = Entries([Symbol(it.name) => plain(it) for it in found])
    for (; column, name, cells) in labels(data)
        entry = Symbol(isempty(name) ? "label$column" : name) => cells
        insert!(entries, min(column, length(entries) + 1), entry)
    end
    return table_of(entries)
end

"The variables of `data` under the names, in the order and in the types of the table `like`."
function table_like(data::Dataset, @nospecialize(like::NamedTuple))
    found, names = variables_of(data), names_in(like)
    is_by_place = isempty(reading(data).names)
    if is_by_place && length(names) != length(found)
        throw(ShapeError("the model's variables have no names, so like must have $(length(found))"))
    end
    order = is_by_place ? eachindex(found) : [place_of(it.name, String.(names)) for it in found]
    entry(at) = names[order[at]] => in_type_of(found[at], column_in(like, names[order[at]]))
    return table_of(Entries(map(entry, sortperm(order))))
end

function place_of(name::String, names::Vector{String})
    return @something(
        findfirst(==(name), names), findfirst(==(lowercase(name)), lowercase.(names)),
        throw(ShapeError("like has no column $name, which the model has")),
    )
end

"""
The caller's `table`, which was read as `given`, with the cells of `whole`. That has the model's
variables, or with `are_shares` a column for each level, and then any further columns.
"""
function completed(@nospecialize(table::NamedTuple), given::Dataset, whole::Dataset, are_shares)
    names, vectors = names_in(table), columns_in(table)
    rows = repeat(axes(given, 2); inner = size(whole, 2) ÷ size(given, 2))
    parts = [Entries([name => it[axes(it, 1)[rows]]]) for (name, it) in zip(names, vectors)]
    found = variables_of(whole; as_numbers = are_shares)
    # Known bits that were rescaled, or that stand beside probabilities, must become like the others.
    keeps_bits = !are_shares && reading(given).binarize === nothing
    for (before, place) in zip(variables_of(given), places(given))
        name, own = only(parts[place])
        if are_shares && before.words !== nothing && !before.is_binary
            parts[place] = [Symbol(name, '=', it) => plain(popfirst!(found)) for it in before.words]
        else
            after = popfirst!(found)
            kept = (keeps_bits || !before.is_binary) .& (after.cells .== before.cells[rows])
            parts[place] = [name => in_type_of(after, own, kept)]
        end
    end
    spread = names[places(given)[is_numeric.(types(given))]]
    further = [Symbol(name, "_sd") => plain(it) for (name, it) in zip(spread, found)]
    return table_of(append!(reduce(vcat, parts), further))
end
