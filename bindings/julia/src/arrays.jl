# Arrays as the library's matrices. Its samples are rows, so it sees most arrays transposed.

const ELEMENT_TYPES = Dict{DataType,rbm_type}(
    Float32 => RBM_F32, Float64 => RBM_F64, Bool => RBM_U8,
    UInt8 => RBM_U8, UInt16 => RBM_U16, UInt32 => RBM_U32, UInt64 => RBM_U64,
    Int8 => RBM_I8, Int16 => RBM_I16, Int32 => RBM_I32, Int64 => RBM_I64,
)
const Element = Union{keys(ELEMENT_TYPES)...}

"Arrays that the library can read and write where they are."
const Direct = Union{StridedVecOrMat{<:Element},BitVector,BitMatrix}

"An `rbm_matrix` or `rbm_buffer` that keeps its array alive."
mutable struct Layout
    const description::rbm_matrix
    const array::Any
end

function Base.unsafe_convert(::Type{Ptr{T}}, layout::Layout) where {T<:Union{rbm_matrix,rbm_buffer}}
    return Ptr{T}(pointer_from_objref(layout))
end

storage(array::BitArray) = Ptr{Cvoid}(pointer(array.chunks)), RBM_BIT, (1, size(array, 1))
function storage(array::StridedVecOrMat)
    steps = (stride(array, 1), ndims(array) == 2 ? stride(array, 2) : 1)
    return Ptr{Cvoid}(pointer(array)), ELEMENT_TYPES[eltype(array)], steps
end

place(index) = "[$(join(Tuple(index), ", "))]"

direct(array::Direct) = array
function direct(array::AbstractVecOrMat)
    stray = findfirst(value -> !(value isa Real), array)
    if stray !== nothing
        throw(DataError("element $(place(stray)) is a $(typeof(array[stray])), not a real number"))
    end
    type = isconcretetype(eltype(array)) && eltype(array) <: Element ? eltype(array) : Float64
    return copyto!(Array{type}(undef, size(array)), array)
end

function layout(array::AbstractVecOrMat, order::F) where {F}
    array = direct(array)
    data, type, steps = storage(array)
    sizes = (size(array, 1), size(array, 2))
    steps = isempty(array) ? (1, 1) : steps
    return Layout(rbm_matrix(data, type, order(sizes)..., order(steps)...), array)
end

"The array with the same rows and columns."
as_is(array::AbstractVecOrMat) = layout(array, identity)

"Parameters, checked here because the library would count their elements row by row and from 0."
function finite(array::AbstractVecOrMat, name::String)
    array = direct(array)
    stray = findfirst(value -> !isfinite(Float32(value)), array)
    stray === nothing && return as_is(array)
    throw(DataError("$name$(place(stray)) is $(array[stray]), not a finite Float32"))
end

"The array with its columns as the library's rows."
by_columns(array::AbstractVecOrMat) = layout(array, reverse)

"Lets `write(buffer)` fill an array of any kind, which it returns."
function filling(write::F, array::AbstractVecOrMat, orient = by_columns) where {F}
    array isa Direct && return (write(orient(array)); array)
    return copyto!(array, filling(write, Array{Float64}(undef, size(array)), orient))
end

function check_room(array::AbstractVecOrMat, sizes::Dims)
    all(axis -> size(array, axis) == get(sizes, axis, 1), 1:2) && return nothing
    throw(ShapeError("the result has size $sizes, but the array for it has size $(size(array))"))
end
