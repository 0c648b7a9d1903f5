const COLOURS, SIZES = ["red", "green", "blue"], [-5, 300]
const TUPLES = vec([(colour, bit, size) for size in SIZES, bit in 0:1, colour in COLOURS])
const CELLS = stack(it -> Any[it...], TUPLES)
const FAMILY = ["AC-DE", "ACWDE", "KCWDE", "KLWDF"]

mixed = LibRBM.set_levels!(Model([W; -W], [b; c; 0], c), [COLOURS, nothing, SIZES])
log_p = map(TUPLES) do (colour, bit, size)
    v = [COLOURS .== colour; bit; SIZES .== size]
    [b; c; 0]' * v + sum(log1p ∘ exp, [W; -W]' * v + c)
end
log_p .-= log(sum(exp, log_p))

@testset "words and codes are scored as their units are" begin
    codes = stack(it -> [findfirst(==(it[1]), COLOURS) - 1, it[2], it[3]], TUPLES)
    for data in (CELLS, string.(CELLS), codes, Dataset(CELLS; categorical = [1, 3]))
        @test score(mixed, data).log_probabilities ≈ log_p
    end
    @test distribution(mixed) ≈ exp.(log_p)
    @test free_energy(mixed, ["red", "0", "-5"]) == free_energy(mixed, CELLS)[1]
    @test (LibRBM.variables(mixed), size(mixed)) == (3, (6, 2))
    @test LibRBM.levels(mixed) == [COLOURS, nothing, ["-5", "300"]]
    @test is_refusal(@thrown(score(mixed, zeros(6, 1))), ShapeError, "3 variables")
    @test is_refusal(@thrown(Dataset(CELLS)), DataError, "row 1 has words")
end

@testset "gaps and unseen levels are summed out, and filled with words" begin
    p = exp.(log_p[4:4:12])
    @test complete(mixed, ["red", 1, 300]; fill_columns = 1) == [COLOURS[argmax(p)], 1, 300]
    @test complete(mixed, [missing, 1, 300]) == [COLOURS[argmax(p)], 1, 300]
    @test complete(mixed, [NaN, 1, 300]) == [argmax(p) - 1, 1, 300]
    @test complete(mixed, [missing, 1, 300]; fill = :probabilities)[1:3] ≈ p / sum(p)
    @test evaluate(mixed, ["red", 0, missing]).log_likelihood ≈ log(sum(exp, log_p[1:2]))
    unseen = @test_logs (:warn, r"never saw") evaluate(mixed, [:pink, 1, 300])
    @test unseen.log_likelihood ≈ log(sum(p))
    @test compare([:a :b], [:a :c]; categorical = :all).other_means == [0.5, 0, 0.5]
end

@testset "samples come in words, and follow the model" begin
    drawn = Tuple.(eachcol(rand(mixed, 4000; seed = 1)))
    shares = [count(==(it), drawn) for it in TUPLES] / 4000
    @test sum(shares) ≈ 1 && maximum(abs, shares - exp.(log_p)) < 0.03
    @test Tuple(rand!(Vector{Any}(undef, 3), mixed)) in TUPLES
end

@testset "numbers come back as themselves" begin
    values = [10 -3 700; 1 0 1]
    data = Dataset(values; categorical = 1)
    @test Matrix(data) == values && data[:, 3] == [700, 1] && means(data) ≈ [1, 1, 1, 2] / 3
    @test_throws InvalidArgumentError BitMatrix(data)
    model = train(values; categorical = 1, hidden = 2, updates = 5)
    @test Set(rand(model, 50; seed = 1)[1, :]) == Set(values[1, :]) && rand(model) isa Vector{Int}
    io = IOBuffer()
    serialize(io, (model, data))
    copies = deserialize(seekstart(io))
    @test copies[1] == model && LibRBM.words(copies[2]) == values
end

@testset "sequences go in and come out" begin
    model = train(FAMILY; reweight = 0.7, hidden = 2, updates = 20, threads = 1)
    @test LibRBM.residues(model) == [1, 2, nothing, 3, 4]
    drawn = sample(model, 6)
    sequences = LibRBM.sequences(drawn)
    @test sequences == join.(eachcol(drawn.states)) == complete(model, sequences)
    @test free_energy(model, sequences) == free_energy(model, drawn.states)
    @test free_energy(model, collect(sequences[1])) == free_energy(model, sequences)[1]
    @test size(transform(model, sequences)) == (2, 6)
    @test_throws OptionError Dataset(FAMILY; reweight = 0.7, weights = ones(4))
end

@testset "a trainer never reweights a batch" begin
    data = Dataset(FAMILY; reweight = 0.7)
    @test weights(data) ≈ [1 / 2, 1 / 3, 1 / 2, 1]
    own = Trainer(FAMILY; alphabet = :protein, reweight = 0.7, hidden = 2, chains = 4)
    plain = Trainer(data; hidden = 2, chains = 4)
    step!(own, Matrix(data); negatives = FAMILY)
    step!(plain, Dataset(FAMILY); negatives = Dataset(FAMILY))
    @test weights(Model(own)) == weights(Model(plain))
    LibRBM.save("checkpoint", set_chains!(own, :visible, chains(own, :visible)))
    @test gradient!(resume("checkpoint", FAMILY; reweight = 0.7)) == gradient!(own)
end

@testset "effects and couplings are differences of log-probabilities" begin
    found = effects(mixed, CELLS)
    changed = map(Base.setindex, TUPLES[found.sample], found.to, found.variable)
    @test length(changed) == 48 && found.from == getindex.(TUPLES[found.sample], found.variable)
    @test found.effect ≈ log_p[indexin(changed, TUPLES)] - log_p[found.sample]

    model = Model([2; -1; 0;;], fill(0.3, 3), [0.5])
    pairs = couplings(model)
    @test (pairs.first[1], pairs.second[1], Matrix(pairs)[2, 1]) == (1, 2, maximum(pairs.score))
    @test pairs.coupling[1] ≈ log.(distribution(model)[1:2:8])' * [1, -1, -1, 1] / 4
    @test all(isnan, couplings(mixed, CELLS).coupling)
    @test repr.((pairs, found)) == ("Couplings(3 pairs)", "Effects(48 changes)")
end
