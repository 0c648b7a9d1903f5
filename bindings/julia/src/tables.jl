# Named columns on their way in. Each table has a type of its own, so none is compiled for.

"The options that list columns of the data."
const COLUMN_LISTS = (:columns, :labels, :two_valued, :categorical, :real, :binned, :weight_column)

names_in(@nospecialize(table::NamedTuple)) = collect(Symbol, fieldnames(typeof(table)))

function column_in(@nospecialize(table::NamedTuple), name::Symbol)
    column = getfield(table, name)
    column isa AbstractVector && return column
    throw(DataError("column $name is a $(typeof(column)), not a vector"))
end

columns_in(@nospecialize(table::NamedTuple)) =
    AbstractVector[column_in(table, name) for name in names_in(table)]

"In a table, a date or any other object is the word that it prints as."
text_of(cell::Union{Word,Real,Missing,Nothing}) = word_of(cell)
text_of(cell) = string(cell)
text_of(cell::Bool) = string(cell)

"Whether a cell can go in as a `Float64`. A longer integer keeps its digits as a word."
is_number(cell) = false
is_number(::Union{Real,Missing,Nothing}) = true
is_number(cell::Integer) = -2^53 <= cell <= 2^53
is_number(::Bool) = false

"Writes a column's numbers, or else the codes of its words, and returns those words."
function encode!(slots::AbstractVector{Float64}, column::AbstractVector)
    are_numbers, codes, words = all(is_number, column), Dict{String,Int}(), String[]
    for (row, cell) in enumerate(column)
        text = are_numbers ? nothing : text_of(cell)
        slots[row] =
            text !== nothing ? get!(() -> length(push!(words, text)) - 1, codes, text) :
            cell isa Real ? cell : NaN
    end
    return words
end

function new_dataset(@nospecialize(table::NamedTuple), options::Options, _ = nothing)
    names, vectors = names_in(table), columns_in(table)
    isempty(names) && throw(DataError("the table has no columns"))
    cells = Matrix{Float64}(undef, length(first(vectors)), length(names))
    levels = map(eachindex(names)) do at
        found, rows = length(vectors[at]), size(cells, 1)
        found == rows && return encode!(view(cells, :, at), vectors[at])
        throw(ShapeError("column $(names[at]) has $found cells, but $(names[1]) has $rows"))
    end
    data = with_lists(levels) do lists
        made(rbm_dataset, rbm_dataset_new_columns, as_is(cells), String.(names), lists, options)
    end
    return with_warnings(data)
end

"A name that a list would split, or take for a number, a range or a keyword, is given by its place."
function by_place(name::Union{Symbol,AbstractString}, names::Vector{String})
    occursin(r",|^\s|\s$|^(\d+(-\d*)?|all|auto)$", String(name)) || return name
    return something(findfirst(==(String(name)), names), name)
end

by_place(list::Union{AbstractVector,AbstractSet,Tuple}, names::Vector{String}) =
    list isa AbstractRange ? list : Any[by_place(it, names) for it in list]
by_place(value, ::Vector{String}) = value

"The keywords, with [`by_place`](@ref) applied to these `lists`."
function unambiguous(@nospecialize(keywords), lists, names::Vector{String})
    return [key => key in lists ? by_place(value, names) : value for (key, value) in keywords]
end

function parsed_for(@nospecialize(table::NamedTuple), @nospecialize(keywords), uses::Symbol...)
    return parsed(unambiguous(keywords, COLUMN_LISTS, String.(names_in(table))), :data, uses...)
end
