# The library's results, whose fields have names, as Julia values.

const Record = Handle{rbm_record}

"The name and value of the field at `path`. A data set or a model comes as a bare handle."
function field(record::Record, path::String)
    (; name, kind, integer, number, text, count) =
        described(rbm_field, rbm_record_get_field, record, path)
    items() = Pair{Symbol,Any}[field(record, "$path/$index") for index in 0:count-1]
    array(type) = filling(it -> rbm_record_get_array(record, path, it), zeros(type, count))
    value =
        kind == RBM_FIELD_BOOLEAN ? integer != 0 :
        kind == RBM_FIELD_INTEGER ? integer :
        kind == RBM_FIELD_REAL ? number :
        kind == RBM_FIELD_LIST ? Any[last(item) for item in items()] :
        kind == RBM_FIELD_OBJECT ? NamedTuple(items()) :
        kind == RBM_FIELD_FLOATS ? array(Float32) :
        kind == RBM_FIELD_DOUBLES ? array(Float64) :
        kind == RBM_FIELD_DATASET ? made(rbm_dataset, rbm_record_get_dataset, record, path) :
        kind == RBM_FIELD_MODEL ? made(rbm_model, rbm_record_get_model, record, path) : text
    return Pair{Symbol,Any}(Symbol(name), value)
end

"The fields with these `names`, or else all, of the record that `call(arguments..., record)` makes."
function recorded(call::F, arguments...; names = nothing) where {F}
    return consuming(made(rbm_record, call, arguments...)) do record
        names === nothing ? last(field(record, "")) :
        NamedTuple(field(record, String(name)) for name in names)
    end
end

warn(notes) = foreach(note -> @warn(note), notes)

"Logs the notes among these fields as warnings, and returns the fields."
noted(@nospecialize(fields::NamedTuple)) = (warn(fields.notes); fields)

"The fields of a long call's record."
function computed(call::F, progress, arguments...) where {F}
    return noted(watching((callback...) -> recorded(call, arguments..., callback...), progress))
end

text_dict(fields) = Dict{String,String}(String(key) => text for (key, text) in pairs(fields))

"A result whose last field, `others`, gives it every further field of its record as a property."
abstract type Result end

"A `T` of these fields, with `given` in place of some."
function built(::Type{T}, @nospecialize(fields::NamedTuple); given...) where {T<:Result}
    known, names = merge(fields, values(given)), Base.front(fieldnames(T))
    return T((known[name] for name in names)..., Base.structdiff(fields, NamedTuple{names}))
end

Base.propertynames(it::Result) = (Base.front(fieldnames(typeof(it)))..., keys(it.others)...)

@inline function Base.getproperty(result::T, name::Symbol) where {T<:Result}
    return hasfield(T, name) ? getfield(result, name) : getfield(result, :others)[name]
end
