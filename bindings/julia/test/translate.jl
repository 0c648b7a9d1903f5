# Turns rbm.h into src/header.jl. Run this file to write that one anew.

const HEADER = joinpath(@__DIR__, "..", "..", "..", "include", "rbm.h")
const DECLARATIONS = joinpath(@__DIR__, "..", "src", "header.jl")

const SCALARS = Dict(
    "void" => "Cvoid", "bool" => "Bool", "char" => "UInt8", "int" => "Cint",
    "unsigned int" => "Cuint", "double" => "Cdouble", "size_t" => "Csize_t",
    "ptrdiff_t" => "Cptrdiff_t", "int64_t" => "Int64", "uint64_t" => "UInt64",
)

function julia_type(c)
    c = strip(c)
    occursin(r"^const char \*(const)?$", c) && return "Cstring"
    c = chopsuffix(c, "const")
    endswith(c, '*') && return "Ptr{$(julia_type(chop(c)))}"
    name = chopprefix(c, "const ")
    return startswith(name, "rbm_") ? name : SCALARS[name]
end

"`name::Type` for each declaration in a list of parameters or of fields."
function typed_names(list)
    pattern = r"(\w[\w *]*[ *])(\w+)\s*(?:[,;]|$)"
    return ["$(m[2])::$(julia_type(m[1]))" for m in eachmatch(pattern, list)]
end

function signature(name, parameters, result)
    head = result == "rbm_status" ? "@checked $name(" : "@unchecked $name("
    tail = result == "rbm_status" ? ")" : ")::$result"
    line = head * join(parameters, ", ") * tail
    return length(line) <= 100 ? line : join([head; "    " .* parameters .* ","; tail], "\n")
end

function translate_statement(c)
    if (m = match(r"^typedef enum \{(.*)\} (\w+)$"s, c)) !== nothing
        values = ["const $(value.match)" for value in eachmatch(r"\w+ = \d+", m[1])]
        return join(["\nconst $(m[2]) = Cint"; values], "\n")
    elseif (m = match(r"^typedef struct \{(.*)\} (\w+)$"s, c)) !== nothing
        return join(["\nstruct $(m[2])"; "    " .* typed_names(m[1]); "end"], "\n")
    elseif (m = match(r"^typedef struct \w+ (\w+)$", c)) !== nothing
        return "\nabstract type $(m[1]) <: Opaque end"
    elseif (m = match(r"^typedef \w+ \(\*(\w+)\)", c)) !== nothing
        return "\nconst $(m[1]) = Ptr{Cvoid}"
    elseif (m = match(r"^([\w *]+[ *])(rbm_\w+)\((.*)\)$"s, c)) !== nothing
        return signature(m[2], typed_names(m[3]), julia_type(m[1]))
    end
    error("rbm.h has a new kind of declaration: $c")
end

"A struct that no other declaration names is left out."
function is_needed(statement, code)
    m = match(r"^typedef struct (?:\w+|\{.*\}) (\w+)$"s, statement)
    m === nothing && return true
    name = Regex("\\b$(m[1])\\b")
    return count(name, code) > count(name, statement)
end

"A function whose comment names the one that the package calls in its place."
const REPLACED = r"@see (\w+)\n \*/\n\w+ (\w+)\([^;]*;"

function translate(header)
    header = replace(header, REPLACED => "*/")
    code = replace(header, r"/\*.*?\*/"s => "", r"^(#.*|extern \"C\" \{|\})$"m => "")
    statements = [strip(m[1]) for m in eachmatch(r"((?:[^;{]|\{[^}]*\})+);", code)]
    filter!(statement -> is_needed(statement, code), statements)
    notice = "# Generated from rbm.h by test/translate.jl."
    return join([notice; translate_statement.(statements)], "\n") * "\n"
end

if abspath(PROGRAM_FILE) == @__FILE__
    write(DECLARATIONS, translate(read(HEADER, String)))
end
