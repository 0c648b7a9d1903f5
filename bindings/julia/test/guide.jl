const GUIDE = joinpath(@__DIR__, "..", "..", "..", "docs", "julia.md")

isfile(GUIDE) && @testset "the guide's code runs, and learns" begin
    blocks = [m[1] for m in eachmatch(r"```julia\n(.*?)```"s, read(GUIDE, String))]
    reader = Module()
    include_string(reader, replace(join(blocks), r"^.*Pkg.*$"m => ""))
    # Sixteen fair coins would score -11.1.
    model, trainer, data = Core.eval(reader, :(model, trainer, X))
    @test evaluate(model, data).log_likelihood > -7
    @test evaluate(Model(trainer), data).log_likelihood > -7
end
