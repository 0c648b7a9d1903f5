"Owns one of the library's objects. It starts empty, and a call fills it as its `T **`."
mutable struct Handle{T<:Opaque}
    pointer::Ptr{T}
    Handle{T}() where {T} = finalizer(release!, new{T}(C_NULL))
end

free(pointer::Ptr{rbm_options}) = rbm_options_free(pointer)
free(pointer::Ptr{rbm_dataset}) = rbm_dataset_free(pointer)
free(pointer::Ptr{rbm_model}) = rbm_model_free(pointer)
free(pointer::Ptr{rbm_trainer}) = rbm_trainer_free(pointer)
free(pointer::Ptr{rbm_record}) = rbm_record_free(pointer)
free(pointer::Ptr{rbm_stack}) = rbm_stack_free(pointer)
free(pointer::Ptr{rbm_comparison}) = rbm_comparison_free(pointer)
free(pointer::Ptr{rbm_study}) = rbm_study_free(pointer)
free(pointer::Ptr{rbm_results}) = rbm_results_free(pointer)
free(pointer::Ptr{rbm_report}) = rbm_report_free(pointer)

"On its way out Julia runs every finalizer, even of an object that a call is still using."
const is_exiting = Ref(false)

function release!(handle::Handle)
    pointer, handle.pointer = handle.pointer, C_NULL
    is_exiting[] || free(pointer)
    return nothing
end

Base.unsafe_convert(::Type{Ptr{T}}, handle::Handle{T}) where {T<:Opaque} = handle.pointer
function Base.unsafe_convert(::Type{Ptr{Ptr{T}}}, handle::Handle{T}) where {T<:Opaque}
    return Ptr{Ptr{T}}(pointer_from_objref(handle))
end

"The handle that `make(arguments..., handle)` fills."
function made(::Type{T}, make::F, arguments...) where {T<:Opaque,F}
    handle = Handle{T}()
    make(arguments..., handle)
    return handle
end

"Calls `use(handle)`, and then frees the handle without waiting for the collector."
function consuming(use::F, handle::Handle) where {F}
    try
        return use(handle)
    finally
        release!(handle)
    end
end

clone(handle::Handle{rbm_options}) = made(rbm_options, rbm_options_clone, handle)
clone(handle::Handle{rbm_dataset}) = made(rbm_dataset, rbm_dataset_clone, handle)
clone(handle::Handle{rbm_study}) = made(rbm_study, rbm_study_clone, handle)

"""
An object with a `handle`. Only a trainer's is ever changed: the others replace theirs, so any
number of tasks can read them without a lock, and a long call keeps the state that it began with.
"""
abstract type Wrapper end

handle(object::Wrapper) = getfield(object, :handle)

Base.cconvert(::Type{Ptr{T}}, object::Wrapper) where {T<:Opaque} = handle(object)
Base.broadcastable(object::Wrapper) = Ref(object)
Base.deepcopy_internal(handle::Handle, ::IdDict) = handle

"Lets `change` work on a clone of the object's handle, which then takes that one's place."
function change!(change::F, object::Wrapper) where {F}
    while true
        old = @atomic object.handle
        new = clone(old)
        change(new)
        (@atomicreplace object.handle old => new).success && return object
    end
end

const unseen_bytes = Threads.Atomic{Int}(0)

"The collector cannot see the library's memory, so it is run after every 256 MB of that."
function note_memory(bytes::Integer)
    if Threads.atomic_add!(unseen_bytes, Int(bytes)) + bytes > 2^28
        unseen_bytes[] = 0
        GC.gc(false)
    end
    return nothing
end
