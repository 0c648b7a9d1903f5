"""
What [`couplings`](@ref) found: vectors with an element for each pair, the highest score first.

- `first`, `second`: the two variables, the earlier first.
- `score`: the Frobenius norm of their couplings, less the average product. It ranks contacts.
- `coupling`: the J of spins of ±1 if both are binary, and otherwise `NaN`.
- `notes`: what a person should hear. Each was logged as a warning.

`Matrix(couplings)` has the scores as a symmetric matrix.
"""
struct Couplings <: Result
    first::Vector{Int}
    second::Vector{Int}
    score::Vector{Float64}
    coupling::Vector{Float64}
    others::NamedTuple
end

"""
    couplings(model, [data]; progress, options...) -> LibRBM.Couplings

Ranks the pairs of variables by how strongly the model couples them, on average over `data`, or
else over samples of the model.
"""
function couplings(
    model::Model, data::Union{Data,Nothing} = nothing; progress = nothing, options...,
)
    settings = parsed_for(data, options, :couplings)
    return with_states(model, :visible, data, settings) do data
        built(Couplings, computed(rbm_model_couplings, progress, model, data, settings))
    end
end

function Base.Matrix(found::Couplings)
    scores = zeros(found.columns, found.columns)
    scores[CartesianIndex.(found.first, found.second)] = found.score
    return scores + scores'
end

Base.show(io::IO, it::Couplings) = print(io, "Couplings(", counted(it.pairs, "pair"), ")")

"""
What [`effects`](@ref) found: vectors with an element for each change, by sample and then variable.

- `sample`, `variable`: the value that is changed.
- `from`, `to`: its word or its number, before and after.
- `effect`: ln p of the changed sample, less ln p of the sample.
- `notes`: what a person should hear. Each was logged as a warning.
"""
struct Effects <: Result
    sample::Vector{Int}
    variable::Vector{Int}
    from::Vector
    to::Vector
    effect::Vector{Float64}
    others::NamedTuple
end

"""
    effects(model, data; progress, options...) -> LibRBM.Effects

What each single change of each sample adds to its ln p. Missing values are summed out.

```julia
effects(model, "family.a2m"; first_rows = 1)
```
"""
function effects(model::Model, data::Data; progress = nothing, options...)
    settings = parsed_for(data, options, :effects)
    it = with_states(model, :visible, data, settings) do data
        computed(rbm_model_effects, progress, model, data, settings)
    end
    rows, variable = Dataset(it.data), Int.(it.column)
    words = view(legend(rows).words, variable)
    from, to = in_words.(it.from, words), in_words.(it.to, words)
    rest = merge(Base.structdiff(it, (; it.row, it.column)), (; data = rows))
    return built(Effects, rest; sample = it.row, variable, from, to)
end

Base.show(io::IO, it::Effects) = print(io, "Effects(", counted(it.changes, "change"), ")")
