# Arrays of words, as the codes and lists of levels that the library takes, and back.

const Word = Union{AbstractString,AbstractChar,Symbol}

has_words(values::AbstractArray{<:Union{Real,Missing}}) = false
has_words(values::AbstractArray) = any(value -> value isa Word, values)

"Whether these strings are the rows of an alignment, and not the cells of one sample."
are_sequences(values::AbstractVector{<:AbstractString}) = any(it -> length(it) > 1, values)
are_sequences(::AbstractArray) = false

word_of(cell::Word) = string(cell)
word_of(::Union{Missing,Nothing}) = nothing
word_of(cell::Real) = isnan(cell) ? nothing : string(isinteger(cell) ? BigInt(cell) : float(cell))
word_of(cell) = throw(DataError("a cell must be a word or a number, not $(repr(cell))"))

"As in a file, numbers come first, by their size, and then words, whatever their case."
function rank(word::String)
    number = something(tryparse(Float64, word), Inf)
    return isfinite(number) ? number : Inf, lowercase(word), word
end

"The code of each cell, and the words of each row. A row that `may_be_numbers` keeps those."
function coded(values::AbstractVecOrMat, may_be_numbers::Vector{Bool})
    codes = Array{Float64}(undef, size(values))
    levels = map(eachrow(values), eachrow(codes), may_be_numbers) do cells, slots, may_be
        if may_be && all(cell -> cell isa Union{Real,Missing,Nothing}, cells)
            slots .= (cell -> cell isa Real ? cell : NaN).(cells)
            return String[]
        end
        texts = map(word_of, cells)
        words = sort!(collect(String, setdiff(texts, [nothing])); by = rank)
        places = Dict(word => code - 1 for (code, word) in enumerate(words))
        slots .= get.(Ref(places), texts, NaN)
        words
    end
    return codes, levels
end

"Calls `use` with an `rbm_strings` for each list of words."
function with_lists(use::F, levels) where {F}
    kept = [String[word_of(word) for word in something(words, ())] for words in levels]
    any(words -> any(contains('\0'), words), kept) && throw(DataError("a level holds a NUL"))
    GC.@preserve kept begin
        pointers = [Cstring[Base.unsafe_convert(Cstring, word) for word in it] for it in kept]
        GC.@preserve pointers use([rbm_strings(pointer(it), length(it)) for it in pointers])
    end
end

"For each of so many variables, whether it could be real or binned."
function could_be_numeric(count::Int, options::Options, earlier)
    kinds = earlier === nothing ? Symbol[] : types(earlier)
    is_set(name, default) = copied_text(rbm_options_get, options, name) != default
    is_asked = is_set("real", "auto") || is_set("binned", "auto") || is_set("types", "named")
    return length(kinds) == count ? map(is_numeric, kinds) : fill(is_asked, count)
end

function of_words(values::AbstractVecOrMat, options::Options, earlier)
    codes, levels = coded(values, could_be_numeric(size(values, 1), options, earlier))
    return consuming(clone(options)) do options
        # As in a file, words alone make nothing categorical: they may be names of the samples.
        is_unset = copied_text(rbm_options_get, options, "categorical") == "auto"
        is_unset && rbm_options_set(options, "categorical", "")
        with_lists(levels) do lists
            made(rbm_dataset, rbm_dataset_new_coded, by_columns(codes), lists, options)
        end
    end
end

function of_sequences(sequences::AbstractVector, options::Options)
    texts = collect(String, sequences)
    return made(rbm_dataset, rbm_dataset_new_sequences, texts, length(texts), options)
end

"A decoded cell as one of its `words`, or else as a number."
function in_words(value::Real, words::Union{AbstractVector,Nothing})
    isnan(value) && return missing
    words === nothing || return words[Int(value)+1]
    # The shortest digits of a Float32 are those that were given.
    return isinteger(value) ? Int(value) : parse(Float64, string(value))
end
