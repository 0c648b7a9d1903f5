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
