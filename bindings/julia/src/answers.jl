# What the library writes through pointers, as Julia values.

native(value) = value
native(count::Unsigned) = count <= typemax(Int) ? Int(count) : count
native(text::Cstring) = text == C_NULL ? nothing : unsafe_string(text)
native(list::rbm_strings) = String[unsafe_string(unsafe_load(list.items, i)) for i in 1:list.count]

"The library's NaN means that a number does not apply."
optional(value::Float64) = isnan(value) ? nothing : value

"The number that `call(arguments..., pointer)` stores."
function answer(::Type{T}, call::F, arguments...) where {T,F}
    value = Ref{T}()
    call(arguments..., value)
    return native(value[])
end

"The two sizes that `call(object, first, second)` stores."
function shape(call::F, object) where {F}
    first, second = Ref{Csize_t}(), Ref{Csize_t}()
    call(object, first, second)
    return Int(first[]), Int(second[])
end

"The fields after `size` of the struct that `call(arguments..., pointer)` fills."
function described(::Type{T}, call::F, arguments...) where {T,F}
    room, names = Ref{T}(), Base.tail(fieldnames(T))
    # The struct's strings may belong to one of the arguments.
    GC.@preserve room arguments begin
        unsafe_store!(Ptr{Csize_t}(Base.unsafe_convert(Ptr{T}, room)), sizeof(T))
        call(arguments..., room)
        return NamedTuple{names}(map(name -> native(getfield(room[], name)), names))
    end
end

"The bytes that `call(arguments..., room, capacity, length)` copies out."
function copied_bytes(call::F, arguments...) where {F}
    count = answer(Csize_t, call, arguments..., nothing, 0)
    room = Vector{UInt8}(undef, count + 1) # Text ends in a NUL.
    call(arguments..., room, length(room), nothing)
    return resize!(room, count)
end

copied_text(call::F, arguments...) where {F} = String(copied_bytes(call, arguments...))

counted(count::Integer, noun::String) = "$count $noun$(count == 1 ? "" : "s")"
