"""
    Model(W, b, c)
    Model(path)
    Model(trainer)

A restricted Boltzmann machine: p(v, h) ∝ exp(v'Wh + b'v + c'h). `W` has a row for each
visible unit, and `size(model)` is `(visible, hidden)`. Parameters are stored as `Float32`, and are
copied on the way in and out. A categorical variable has a unit for each of its
[`LibRBM.levels`](@ref).

A model also has offsets μ and λ, around which training takes its steps. They are no part of the
distribution. Any number of tasks may use one model at once.
"""
mutable struct Model <: Wrapper
    @atomic handle::Handle{rbm_model}

    function Model(handle::Handle{rbm_model})
        note_memory(model_bytes(handle))
        return new(handle)
    end
end

model_bytes(model) = 4 * prod(shape(rbm_model_get_shape, model))

handle(model::Model) = @atomic model.handle

parameters(W, b, c) = finite(W, "weights"), finite(b, "visible_bias"), finite(c, "hidden_bias")

function Model(W::AbstractMatrix, b::AbstractVector, c::AbstractVector)
    return Model(made(rbm_model, rbm_model_new, parameters(W, b, c)...))
end

"""
    centered_model(W, b, c, μ, λ) -> Model

The model with p(v, h) ∝ exp((v - μ)'W(h - λ) + b'(v - μ) + c'(h - λ)).
"""
function centered_model(
    W::AbstractMatrix, b::AbstractVector, c::AbstractVector, μ::AbstractVector, λ::AbstractVector,
)
    offsets = as_is(μ), as_is(λ)
    return Model(made(rbm_model, rbm_model_new_centered, parameters(W, b, c)..., offsets...))
end

function layer_code(layer::Symbol)
    layer === :visible && return RBM_VISIBLE
    layer === :hidden && return RBM_HIDDEN
    throw(InvalidArgumentError("a layer is :visible or :hidden, not :$layer"))
end

Base.size(model::Model) = shape(rbm_model_get_shape, model)
Base.size(model::Model, axis::Integer) = size(model)[axis]
Base.size(model::Model, layer::Symbol) = size(model, layer_code(layer) == RBM_VISIBLE ? 1 : 2)

"""
    weights(model) -> Matrix{Float32}

A copy of W, with a row for each visible unit. Each column is one hidden unit's filter.
"""
function weights(model::Model)
    W = Matrix{Float32}(undef, size(model))
    return filling(buffer -> rbm_model_get_weights(model, buffer), W, as_is)
end

function layer_vector(get::F, model::Model, layer::Symbol) where {F}
    values = Vector{Float32}(undef, size(model, layer))
    return filling(buffer -> get(model, layer_code(layer), buffer), values)
end

"""
    bias(model, layer) -> Vector{Float32}

A copy of the uncentered biases: b for `:visible`, and c for `:hidden`.
"""
bias(model::Model, layer::Symbol) = layer_vector(rbm_model_get_bias, model, layer)

"""
    centered_bias(model, layer) -> Vector{Float32}

b + Wλ for `:visible`, and c + W'μ for `:hidden`.
"""
centered_bias(model::Model, layer::Symbol) = layer_vector(rbm_model_get_centered_bias, model, layer)

"""
    offset(model, layer) -> Vector{Float32}

A copy of the offsets: μ for `:visible`, and λ for `:hidden`.
"""
offset(model::Model, layer::Symbol) = layer_vector(rbm_model_get_offset, model, layer)

"""
    recenter!(model, μ, λ) -> model

Moves the offsets, and with them the centered biases. No probability, energy or log Z changes.
"""
function recenter!(model::Model, μ::AbstractVector, λ::AbstractVector)
    return change!(handle -> rbm_model_recenter(handle, as_is(μ), as_is(λ)), model)
end

function clone(handle::Handle{rbm_model})
    note_memory(model_bytes(handle))
    return made(rbm_model, rbm_model_clone, handle)
end

file_bytes(model::Model) = copied_bytes(rbm_model_serialize, handle(model))

Base.copy(model::Model) = Model(handle(model))
Base.:(==)(model::Model, other::Model) = answer(Bool, rbm_model_compare, model, other)
# Adding zero turns -0.0 into 0.0, which equals it but hashes differently.
Base.hash(model::Model, seed::UInt) = hash(weights(model) .+ 0.0f0, hash(Model, seed))

function Base.show(io::IO, model::Model)
    return print(io, "Model($(size(model, 1)) visible, $(size(model, 2)) hidden)")
end
