# No exception may unwind through the library, so a callback keeps it until the call has returned.

mutable struct Callback
    const body::Any
    thrown::Union{Some{Any},Nothing}
end

function respond(context::Ptr{Cvoid}, arguments...)::Cint
    callback = unsafe_pointer_to_objref(context)::Callback
    callback.thrown === nothing || return 1
    try
        # A Ctrl-C that has been held back is thrown here.
        return reenable_sigint(() -> callback.body(arguments...) === :stop)
    catch thrown
        callback.thrown = Some{Any}(thrown)
        return 1
    end
end

function on_progress(pointer::Ptr{rbm_progress}, context::Ptr{Cvoid})
    (; done, total) = unsafe_load(pointer)
    return respond(context, native(done), native(total))
end

on_write(bytes::Ptr{UInt8}, count::Csize_t, context::Ptr{Cvoid}) = respond(context, bytes, count)

function calling_back(call::F, entry::Ptr{Cvoid}, @nospecialize(body)) where {F}
    callback, task = Callback(body, nothing), current_task()
    # `body` may yield, and the library's frames must go on in the thread where they began.
    was_sticky, task.sticky = task.sticky, true
    result = try
        GC.@preserve callback disable_sigint(() -> call(entry, pointer_from_objref(callback)))
    catch
        callback.thrown === nothing && rethrow()
    finally
        task.sticky = was_sticky
    end
    callback.thrown === nothing || throw(something(callback.thrown))
    return result
end

"Calls `call(callback, context)`, which reports to `progress` and which Ctrl-C can stop."
function watching(call::F, progress) where {F}
    entry = @cfunction(on_progress, Cint, (Ptr{rbm_progress}, Ptr{Cvoid}))
    return with_reporter(body -> calling_back(call, entry, body), progress)
end

"Calls `call(callback, context)`, which writes to `io`, and returns the number of bytes."
function writing(call::F, io::IO) where {F}
    entry = @cfunction(on_write, Cint, (Ptr{UInt8}, Csize_t, Ptr{Cvoid}))
    written = Ref(0)
    calling_back(call, entry, (bytes, count) -> written[] += unsafe_write(io, bytes, count))
    return written[]
end
