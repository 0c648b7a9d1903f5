@testset "parameters keep their orientation" begin
    model = Model(W, b, c)
    @test size(model) == (3, 2)
    @test (weights(model), bias(model, :visible), bias(model, :hidden)) == (W, b, c)
    @test Model(permutedims(W)', b, c) == model

    μ, λ = [0.25, 0.5, 0.75], [0.5, 0.125]
    moved = recenter!(copy(model), μ, λ)
    @test offset(model, :visible) == zeros(3)
    @test (offset(moved, :visible), offset(moved, :hidden)) == (μ, λ)
    @test centered_bias(moved, :visible) == b + W * λ
    @test centered_model(W, b + W * λ, c + W' * μ, μ, λ) == moved != model
    @test hash(deepcopy(moved)) == hash(moved) != hash(Model(2W, b, c))

    @test_throws RBMError recenter!(moved, μ, [0.5, 2])
    @test offset(moved, :hidden) == λ
    @test_throws ShapeError Model(W, c, b)
    @test is_refusal(@thrown(Model([0 NaN; 0 0; 0 0], b, c)), DataError, "weights[1, 2]")
    @test_throws InvalidArgumentError bias(model, :top)
end

@testset "scores match enumeration" begin
    model = Model(W, b, c)
    @test energy(model, V[:, 5:8], H) ≈ [E[4+k, k] for k in 1:4]
    @test energy(model, V[:, 8], H[:, 3]) ≈ E[8, 3]
    @test free_energy(model, V) ≈ -log.(P * Z)
    @test free_energy(model, H; layer = :hidden) ≈ -log.(vec(sum(exp, -E; dims = 1)))
    @test conditional(model, :visible, H) ≈ sigmoid.(W * H .+ b)
    @test conditional(model, :visible, [0.25, 0.5]) ≈ sigmoid.(W * [0.25, 0.5] + b) rtol = 1e-5
    @test distribution(model) ≈ P
    @test_throws TooLargeError distribution(Model(zeros(70, 1), zeros(70), zeros(1)))

    found = evaluate(model, V)
    @test (found.method, found.std_error, found.samples) == (:exact, 0, 8)
    @test found.log_z ≈ log(Z)
    @test found.log_likelihood ≈ sum(log, P) / 8
    estimate = evaluate(model; method = :ais, ais_temperatures = 100, ais_chains = 50)
    @test estimate.method === :ais && estimate.log_likelihood === nothing
    @test abs(estimate.log_z - log(Z)) < 5 * estimate.std_error < 0.2
    @test_throws TooSlowError evaluate(Model(zeros(60, 60), zeros(60), zeros(60)); method = :exact)
end

@testset "arrays are in the coding of the training data" begin
    model = set_reading!(Model(W, b, c); flip = true)
    @test free_energy(model, .!V) ≈ -log.(P * Z)
    @test free_energy(model, Dataset(V)) ≈ -log.(P * Z)
    @test distribution(model) ≈ reverse(P)
    @test Matrix(Dataset(model, V)) == .!V
    @test conditional(model, :visible, H) ≈ sigmoid.(-(W * H .+ b)) rtol = 1e-5

    grey = 0.2 .+ 0.6X
    trained = train(grey; binarize = :threshold, updates = 10)
    @test free_energy(trained, grey) == free_energy(trained, X)
end

@testset "provenance" begin
    model = Model(W, b, c)
    how = (
        binarize = :sample, flip = false, image_shape = (1, 3), names = ["α", "b", "c"],
        coding = "-1/1",
    )
    @test reading(set_reading!(model; how...)) == how
    @test reading(set_reading!(model; binarize = nothing)) == (; how..., binarize = nothing)
    @test_throws RBMError set_reading!(model; flip = true, names = ["one"])
    @test !reading(model).flip

    record!(model, "note" => "naïve", :fold => 3)
    @test training_record(model) == Dict("note" => "naïve", "fold" => "3")
    @test training_record(record!(model, "note" => nothing)) == Dict("fold" => "3")
end
