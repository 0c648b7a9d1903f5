# What header.jl is written in.

"A C type that is only ever pointed to."
abstract type Opaque end

function as_size(value::Integer, name::Symbol)
    value < 0 && throw(InvalidArgumentError("$name is $value, and must not be negative"))
    value > typemax(Csize_t) && throw(TooLargeError("$name is $value, which is too large"))
    return Csize_t(value)
end

function argument(parameter::Expr)
    name, type = parameter.args
    type === :Csize_t && return :(as_size($name, $(QuoteNode(name)))::$type)
    return :(something($name, C_NULL)::$type)
end

function definition(signature::Expr, body)
    name, parameters... = signature.args
    names = [parameter.args[1] for parameter in parameters]
    return esc(:($name($(names...)) = $(body(:(library.$name($(argument.(parameters)...)))))))
end

"Defines a function that calls C and throws if that fails. `nothing` is passed as NULL."
macro checked(signature::Expr)
    # Other threads can collect garbage during a call that is marked so.
    marks = VERSION >= v"1.12" ? [:(gc_safe = true)] : []
    return definition(signature, call -> quote
        status = @ccall $(marks...) $call::Cint
        status == RBM_OK || throw_status(status)
        nothing
    end)
end

"Defines a function for a quick call that cannot fail."
macro unchecked(declaration::Expr)
    signature, result = declaration.args
    return definition(signature, call -> :(@ccall $call::$result))
end
