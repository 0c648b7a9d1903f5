# Finding librbm. deps/build.jl includes this file too.

const LIBRARY_NAME = Sys.isapple() ? "librbm.1.dylib" : "librbm.so.1"

"What `Pkg.build` made: a library, or a link to an installed one."
built_library() = joinpath(dirname(@__DIR__), "deps", LIBRARY_NAME)

"The interface only grows, so every later version serves too."
const LEAST_VERSION = v"0.1.0"

"Why the library at `path` cannot be used, or `nothing` if it can."
function objection(path::AbstractString)
    try
        found = Libdl.dlopen(path) do opened
            VersionNumber(unsafe_string(ccall(Libdl.dlsym(opened, :rbm_version), Cstring, ())))
        end
        found >= LEAST_VERSION && return nothing
        return "$path is librbm $found, and this package needs $LEAST_VERSION or later"
    catch failure
        failure isa ErrorException || rethrow()
        return failure.msg
    end
end

"The library that the variable `LIBRBM` names, or `nothing` if it names none."
function chosen_library()
    isempty(get(ENV, "LIBRBM", "")) && return nothing
    path = abspath(ENV["LIBRBM"])
    reason = objection(path)
    reason === nothing || error("LIBRBM: $reason")
    return path
end

"A usable library from install.sh, or `nothing`."
function installed_library()
    folders = String[]
    if Sys.which("pkg-config") !== nothing
        query = ignorestatus(`pkg-config --silence-errors --variable=libdir rbm`)
        append!(folders, eachline(query))
    end
    command = Sys.which("rbm")
    command === nothing || push!(folders, joinpath(dirname(realpath(command)), "..", "lib"))
    # A bare name leaves the search to the system's loader.
    for path in [joinpath.(folders, LIBRARY_NAME); LIBRARY_NAME]
        objection(path) === nothing && return abspath(Libdl.dlpath(path))
    end
    return nothing
end

function locate_library()
    path = chosen_library()
    path === nothing || return path
    reason = isfile(built_library()) ? objection(built_library()) : "librbm was not found"
    reason === nothing && return built_library()
    return @something installed_library() error(
        "$reason. Run `import Pkg; Pkg.build(\"LibRBM\")`, or install librbm $LEAST_VERSION or " *
        "later with its install.sh, or set LIBRBM to the path of the library.",
    )
end
