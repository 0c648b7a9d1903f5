"""
What [`sample`](@ref) drew.

- `states`: a `BitMatrix` with a column for each sample, in the coding of the training data.
- `data`: the same as a [`Dataset`](@ref), which `LibRBM.save` writes with the model's column names.
- `method`: how they were drawn, as a value of `sample_method`.
- `mixing`: see [`mixing`](@ref).
- `effective_samples`: how many independent draws they are worth; `nothing` for plain chains.
- `guard`: for `:guarded`, a [`LibRBM.Guard`](@ref) with the verdict and the modes' shares.
"""
struct Samples
    states::BitMatrix
    data::Dataset
    method::Symbol
    mixing::NamedTuple
    effective_samples::Union{Float64,Nothing}
    guard::Union{Guard,Nothing}
end

function read_mixing(get::F, handle::Handle) where {F}
    room = sized(rbm_mixing)
    get(handle, room, nothing, nothing)
    (; temperatures, acceptance_rate) = fields(room)
    betas, swap_rates = zeros(temperatures), zeros(max(temperatures - 1, 0))
    temperatures == 0 || get(handle, room, as_is(betas), as_is(swap_rates))
    return (; betas, swap_rates, acceptance_rate = optional(acceptance_rate))
end

"""
    sample(model, count; start, progress, options...) -> Samples

Draws visible states, and says how. The same `seed` draws the same states; `rand` takes a new one
each time. With `start`, plain chains start at those states. See [`train`](@ref) for
`progress`.
"""
function sample(model::Model, count::Integer; start = nothing, progress = nothing, options...)
    settings = parsed(options, :sample)
    drawn = with_states(model, :visible, start, settings) do start
        watching(progress) do callback...
            made(rbm_samples, rbm_model_sample, model, start, count, settings, callback...)
        end
    end
    return Samples(drawn, model)
end

function Samples(drawn::Handle{rbm_samples}, model::Model)
    return consuming(drawn) do drawn
        data = Dataset(made(rbm_dataset, rbm_samples_get_dataset, drawn))
        method = Symbol(answer(Cstring, rbm_samples_get_method, drawn))
        Samples(
            own_coding(data), data, method, read_mixing(rbm_samples_get_mixing, drawn),
            optional(answer(Cdouble, rbm_samples_get_effective_count, drawn)),
            read_guard(made(rbm_guard, rbm_samples_get_guard, drawn), model),
        )
    end
end

own_coding(data::Dataset) = reading(data).flip ? .!BitMatrix(data) : BitMatrix(data)

function Base.show(io::IO, samples::Samples)
    units, count = size(samples.states)
    return print(io, "Samples($count of $(counted(units, "unit")), $(samples.method))")
end

"""
    rand([rng], model::Model, [count]; options...)

A `BitMatrix` of `count` visible states, or a `BitVector` of one. The options are those of
[`sample`](@ref), but `seed` is by default drawn from `rng`. Every call starts new chains, so ask
for all samples at once.
"""
function Base.rand(rng::AbstractRNG, model::Model, count::Integer; seed = nothing, options...)
    count == 0 && return falses(size(model, :visible), 0)
    return sample(model, count; seed = @something(seed, rand(rng, UInt64)), options...).states
end

Base.rand(rng::AbstractRNG, model::Model; options...) = vec(rand(rng, model, 1; options...))
Base.rand(model::Model; options...) = rand(Random.default_rng(), model; options...)
Base.rand(model::Model, count::Integer; options...) =
    rand(Random.default_rng(), model, count; options...)

"""
    rand!([rng], states, model::Model; options...) -> states

Fills each column of `states` with a visible state, as `rand` draws them.
"""
function Random.rand!(rng::AbstractRNG, states::AbstractArray, model::Model; options...)
    check_units(states, size(model, :visible), :visible)
    return copyto!(states, rand(rng, model, length(states) ÷ size(model, :visible); options...))
end

Random.rand!(states::AbstractArray, model::Model; options...) =
    Random.rand!(Random.default_rng(), states, model; options...)
