# The line that a long call keeps up to date on stderr.

const shows_progress = Threads.Atomic{Bool}(true)

"""
    LibRBM.show_progress(is_on::Bool)

Whether a call that has taken a second shows how far it is. At first it does, on `stderr`, if that is
a terminal or a notebook. A call's own `progress` comes first: `false` shows nothing, `true` shows the
line on any `stderr`, and a callback takes its place.
"""
show_progress(is_on::Bool) = (shows_progress[] = is_on; nothing)

is_watched(io::IOContext) = is_watched(io.io)
function is_watched(io::IO)
    return io isa Base.TTY || nameof(typeof(io)) === :IJuliaStdio || isdefined(Main, :PlutoRunner)
end

"Calls that run side by side would write over each other, so one has the line at a time."
const line_is_taken = Threads.Atomic{Bool}(false)

const QUIET_SECONDS, BAR_WIDTH = 1.0, 24

mutable struct Meter
    const io::IO
    "When the first report came, in nanoseconds."
    start::Union{UInt64,Nothing}
    has_line::Bool
    width::Int
end

Meter(io::IO) = Meter(io, nothing, false, 0)

function (meter::Meter)(done::Integer, total::Integer)
    meter.start = @something meter.start time_ns()
    seconds = (time_ns() - meter.start) / 1e9
    seconds >= QUIET_SECONDS || return nothing
    meter.has_line = meter.has_line || !Threads.atomic_xchg!(line_is_taken, true)
    meter.has_line || return nothing
    share = clamp(done / max(total, 1), 0, 1)
    bar = rpad("#"^floor(Int, share * BAR_WIDTH), BAR_WIDTH)
    line = "librbm [$bar] $(lpad(floor(Int, 100share), 3))%  $(floor(Int, seconds)) s"
    meter.width = length(line)
    return draw(meter, line)
end

draw(meter::Meter, text::String) = (print(meter.io, '\r' * text); flush(meter.io); nothing)

"Wipes the line, with spaces since a notebook knows no escape codes."
function wipe!(meter::Meter)
    meter.has_line || return nothing
    try
        draw(meter, " "^meter.width * '\r')
    finally
        line_is_taken[] = false
    end
end

"Calls `use` with the callback that a call's `progress` stands for."
with_reporter(use::F, progress) where {F} = use(progress)
with_reporter(use::F, ::Nothing) where {F} =
    with_reporter(use, shows_progress[] && is_watched(stderr))

function with_reporter(use::F, is_shown::Bool) where {F}
    is_shown || return use(Returns(nothing))
    meter = Meter(stderr)
    try
        return use(meter)
    finally
        wipe!(meter)
    end
end
