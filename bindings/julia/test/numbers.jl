# A real variable and a bit, under one hidden unit: two normals of σ = 1/2, at 1/4 and at 1.
gaussian = LibRBM.set_precisions!(Model([3; 1;;], [1, 0], [-2]), [4, 0])
joint(x, bit) = sum(h -> exp(-2x^2 + x + h * (3x + bit - 2)), 0:1)
total = sum(joint(x, bit) for x in -5:0.01:6, bit in 0:1) * 0.01

@testset "a density is that of its definition" begin
    @test LibRBM.types(gaussian) == [:real, :binary] && LibRBM.types(BARS) == fill(:binary, 9)
    @test LibRBM.precisions(gaussian) == [4, 0] && LibRBM.deviations(gaussian) == [0.5, nothing]
    @test LibRBM.precisions(Model(W, b, c)) == zeros(3)
    @test evaluate(gaussian).log_z ≈ log(total)
    @test score(gaussian, [-0.75 2.5; 1 0]).log_probabilities ≈
          log.([joint(-0.75, 1), joint(2.5, 0)] / total)
    @test conditional(gaussian, :visible, [1]) ≈ [1, sigmoid(1)] rtol = 1e-6
    @test_throws RBMError distribution(gaussian)
    @test_throws DataError LibRBM.set_precisions!(copy(gaussian), [-1, 0])
end

@testset "a gap gets its conditional mean and spread, and samples follow the model" begin
    moment(power) = sum(x -> x^power * joint(x, 1), -5:0.01:6) / sum(x -> joint(x, 1), -5:0.01:6)
    filled = complete(gaussian, [missing, 1]; fill_spread = true)
    @test filled ≈ [moment(1), 1, sqrt(moment(2) - moment(1)^2)] rtol = 1e-5
    drawn = rand(gaussian, 4000; seed = 1)
    @test drawn isa Matrix{Float64}
    @test sum(drawn[1, :] .* drawn[2, :]) / sum(drawn[2, :]) ≈ moment(1) atol = 0.05
end

@testset "numbers keep their digits and their units" begin
    values = [1.7e9 .+ [0.25 1.5 2.125 4.75]; 0.1 0 0 900; 0.1 0.2 0.2 0.1]
    options = (real = 1, binned = [2], categorical = 3)
    data = Dataset(values; options...)
    @test LibRBM.types(data) == [:real, :binned, :categorical]
    @test Matrix(data) == LibRBM.words(data) == values && data[:, 2] == values[:, 2]
    @test_throws InvalidArgumentError Matrix{Int}(data)

    cells = Any[values[1:2, :]; "a" "b" missing "a"]
    model = train(cells; options..., hidden = 2, updates = 20, threads = 1)
    @test complete(model, cells)[1:2, :] == values[1:2, :]
    @test all(x -> abs(x - 1.7e9) < 50, rand(model, 5; seed = 1)[1, :])
    @test 0 < abs(conditional(model, :visible, [0, 1])[1] - 1.7e9) < 50
    @test compare(cells, cells; options...).numeric_means[1] == sum(values[1, :]) / 4
    @test is_refusal(@thrown(Dataset([1.5 Inf]; real = 1)), DataError, "row 1, column 2")
end

@testset "the gradient of a precision is half a difference of mean squares" begin
    model = LibRBM.set_precisions!(Model([0;;], [0], [0]), [4])
    trainer = Trainer(model, [-2 2]; chains = 3)
    @test gradient!(trainer, [-2 2]; negatives = [-0.5 0.5]).precisions ≈ [(0.25 - 4) / 2]
    set_chains!(trainer, :visible, chains(trainer, :visible))
    @test size(chains(trainer, :visible)) == (1, 3)
    @test keys(gradient!(Trainer(X))) == (:weights, :visible_bias, :hidden_bias)
end
