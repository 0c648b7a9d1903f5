@testset "samples follow the distribution" begin
    model, count = Model(W, b, c), 20_000
    for (flip, expected) in [false => P, true => reverse(P)]
        states = rand(Xoshiro(5), set_reading!(model; flip), count)::BitMatrix
        codes = vec([4 2 1] * states)
        shares = [sum(==(code), codes) for code in 0:7] / count
        @test maximum(abs, shares - expected) < 5 * sqrt(0.25 / count)
    end
end

@testset "rand draws its seed from the generator" begin
    model, rng = Model(W, b, c), Xoshiro(6)
    states = rand(rng, model, 100)
    @test states == rand(Xoshiro(6), model, 100) != rand(rng, model, 100)
    @test rand(model, 100) != rand(model, 100)
    @test rand!(Xoshiro(6), zeros(3, 100), model) == states
    @test rand(model, 100; seed = 1) == sample(model, 100; seed = 1).states
    @test size(rand(model)::BitVector) == (3,)
    @test size(rand(model, 0)) == (3, 0)
    @test_throws InvalidArgumentError rand(model, -1)
    @test_throws TooLargeError rand(model, 2^60)

    samples = sample(model, 10; sample_method = :tt, tt_temperatures = 3, burn_in = 5)
    @test repr(samples) == "Samples(10 of 3 units, tt)"
    @test 0 < samples.mixing.acceptance_rate <= 1
    @test BitMatrix(samples.data) == samples.states
end

@testset "the guard shows a mode that AIS misses" begin
    # All units on is a narrow mode that holds nine tenths of the mass.
    model = Model(fill(10.0, 30, 4), fill(-20.0, 30), fill(log(9) / 4 - 150, 4))
    (; guard) = evaluate(model, falses(30, 1); method = :guarded, ais_temperatures = 50)
    @test guard.verdict === :ais_missed_mass
    @test guard.ais_log_z + 2 < guard.log_z_lower_bound <= log(10) + 1e-4
    (; share, is_missed, visible_means) = first(guard.modes)
    @test is_missed && abs(share - 0.9) < 1e-3 && all(>(0.99), visible_means)
    @test evaluate(model).guard === nothing

    samples = sample(model, 500; sample_method = :guarded, ais_temperatures = 50, burn_in = 1)
    @test abs(count(samples.states) / (30 * 500) - first(samples.guard.modes).share) < 0.01
    @test samples.effective_samples ≈ 500
    @test sample(model, 4; start = [falses(30) trues(30)]).states[1, :] == [0, 1, 0, 1]
end
