@testset "inspect gives the keys of the command" begin
    data = LibRBM.inspect(Dataset([0 1; 1 1; missing 0]; weights = [1, 2.5]))
    @test (data.kind, data.ones, data.missing, data.total_weight) == ("data", 3, 1, 3.5)
    model = Model(W, b, c)
    @test (LibRBM.inspect(model).hidden, LibRBM.inspect(Stack([model])).hidden) == (2, [2])
    @test LibRBM.inspect(step!(Trainer(BARS))).updates == 1
end

@testset "a result has every field of its record" begin
    model = Model(W, b, c)
    found = evaluate(model, V)
    @test (found.samples, found.rows, found.notes) == (8, 8, [])
    @test issubset((:log_z, :notes), propertynames(found)) && allunique(propertynames(found))
    @test sample(model, 3).rows == 3
    @test (@inferred (it -> it.log_z)(found)) ≈ log(Z)
end

@testset "every result of a flipped model is decoded" begin
    model, flipped = Model(W, b, c), set_reading!(Model(W, b, c); flip = true)
    @test conditional(flipped, :visible, H) == 1 .- conditional(model, :visible, H)
    @test distribution(flipped) ≈ reverse(P)
    @test sample(flipped, 5).states == .!sample(model, 5).states
    means(it) = evaluate(it; method = :guarded, ais_temperatures = 20).guard.modes[1].visible_means
    @test means(flipped) == 1 .- means(model)
end
