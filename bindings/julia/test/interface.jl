include("translate.jl")

called(_) = Symbol[]
called(name::Symbol) = [name]
called(code::Expr) = reduce(vcat, map(called, code.args); init = Symbol[])

# An installed package has no header beside it.
isfile(HEADER) && @testset "every function of rbm.h is used, or names one that is" begin
    header = read(HEADER, String)
    is_fresh = translate(header) == read(DECLARATIONS, String)
    is_fresh || @error "rbm.h has changed: run bindings/julia/test/translate.jl"
    @test is_fresh

    code = replace(header, r"/\*.*?\*/"s => "")
    offered = [Symbol(m[1]) for m in eachmatch(r"\b(rbm_\w+)\(", code)]
    sources = filter(!endswith("header.jl"), readdir(dirname(DECLARATIONS); join = true))
    used = mapreduce(file -> called(Meta.parseall(read(file, String))), vcat, sources)
    @test :rbm_model_train in offered
    twins = Dict(Symbol(m[2]) => Symbol(m[1]) for m in eachmatch(REPLACED, header))
    # The standard library reads no JSON, and the package gets the same fields one by one.
    @test setdiff([get(twins, name, name) for name in offered], used) == [:rbm_record_get_json]

    statuses = [m[1] for m in eachmatch(r"RBM_ERROR_(\w+) =", code)]
    @test length(statuses) == length(LibRBM.ERROR_NAMES)
    @test length(collect(eachmatch(r"RBM_USE_\w+ =", code))) == length(LibRBM.USES)
    @test VersionNumber(match(r"RBM_VERSION \"(.*)\"", code)[1]) == pkgversion(LibRBM)
end

@testset "the package's face" begin
    @test LibRBM.LEAST_VERSION == pkgversion(LibRBM) <= LibRBM.version()
    documented = [binding.var for binding in keys(Docs.meta(LibRBM))]
    @test setdiff(names(LibRBM), documented) == []
    @test detect_ambiguities(LibRBM) == []

    model = Model(W, b, c)
    @test repr(model) == "Model(3 visible, 2 hidden)"
    @test repr(BARS) == "Dataset(16 samples of 9 units)"
    @test repr(step!(Trainer(BARS; hidden = 2))) == "Trainer(9 visible, 2 hidden, 1 update)"
    @test repr(evaluate(model)) == "Evaluation(log Z $(round(log(Z); digits = 4)), exact)"
    @test sprint(showerror, DataError("why")) == "DataError: why"
end
