"""
    RBMError

What the library throws. Each has a `message`, and one of these types in `LibRBM`:

| Type | Cause |
|:--|:--|
| `InvalidArgumentError` | An argument is impossible |
| `OptionError` | An option is unknown, out of range, or in conflict with another |
| `DataError` | A file or an array holds something that it must not |
| `ShapeError` | Two sizes that must agree do not |
| `FileError` | The system could not read or write a file |
| `TooLargeError` | A size is past a stated limit or does not fit in memory |
| `TooSlowError` | An exact computation would take too long |
| `DivergedError` | Training made a parameter infinite or NaN |
| `CancelledError` | `progress` returned `:stop` before there was a result |
| `DeviceError` | The chosen device is absent or has failed |
| `BusyError` | A trainer was used from its own `progress` |
| `InternalError` | A bug in librbm |
"""
abstract type RBMError <: Exception end

# In the order of their statuses, from 1.
const ERROR_NAMES = (
    :InvalidArgumentError, :OptionError, :DataError, :ShapeError, :FileError, :TooLargeError,
    :TooSlowError, :DivergedError, :CancelledError, :DeviceError, :BusyError, :InternalError,
)

for name in ERROR_NAMES
    @eval begin
        "See [`RBMError`](@ref)."
        struct $name <: RBMError
            message::String
        end
    end
end

function Base.showerror(io::IO, failure::RBMError)
    return print(io, nameof(typeof(failure)), ": ", failure.message)
end

# The message belongs to the thread, so nothing may yield between the call and this.
@noinline function throw_status(status::Cint)
    message = unsafe_string(rbm_last_error())
    throw(getfield(LibRBM, get(ERROR_NAMES, status, :InternalError))(message))
end
