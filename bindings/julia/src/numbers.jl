# Real and binned variables.

"""
    LibRBM.types(data_or_model) -> Vector{Symbol}

For each variable `:binary`, `:categorical`, `:real` or `:binned`.
"""
types(object::Union{Dataset,Model}) = types(handle(object))

function types(handle::Handle)
    it = inspect(handle; names = (:types, :columns))
    return isempty(it.types) ? fill(:binary, it.columns) : Symbol.(it.types)
end

is_numeric(type::Symbol) = type === :real || type === :binned

"The float that keeps all the digits of these values."
float_of(data::Dataset) = is_binary(data) || !any(is_numeric, types(data)) ? Float32 : Float64

has_reals(model::Model) = !isempty(inspect(handle(model); names = (:deviations,)).deviations)

"""
    LibRBM.precisions(model) -> Vector{Float32}

A copy of 1 / σ² for each Gaussian unit, in standardised units, and 0 for any other visible one. Such
a unit adds `-precision * v^2 / 2` to the model's exponent.
"""
function precisions(model::Model)
    values = Vector{Float32}(undef, size(model, :visible))
    return filling(buffer -> rbm_model_get_precisions(model, buffer), values)
end

"""
    LibRBM.set_precisions!(model, precisions) -> model

Sets the [`LibRBM.precisions`](@ref). A binary variable that gets a positive one becomes real, and is
not standardised. A real one keeps its scale.
"""
function set_precisions!(model::Model, precisions::AbstractVector)
    values = finite(precisions, "precisions")
    return change!(handle -> rbm_model_set_precisions(handle, values), model)
end

"""
    LibRBM.deviations(model) -> Vector

For each real variable its σ given the hidden layer, in its own units, and `nothing` for any other.
"""
function deviations(model::Model)
    found = inspect(handle(model); names = (:deviations,)).deviations
    return Vector{Union{Float64,Nothing}}(isempty(found) ? fill(nothing, variables(model)) : found)
end
