# A program written against the release, which calls every exported function and reads every field.

using LibRBM, Random, Serialization, Test

# By enumeration, for the model of every program here.
const LOG_Z = 3.514546585

"Whether `value` has these properties, with these types."
has(value; types...) = all(getproperty(value, name) isa type for (name, type) in types)

model = Model([1 -2; 0.5 0; -1 1.5], [0.5, -1, 0], [0.25, -0.5])
data = Dataset("survey.csv"; weight_column = "n")
X = Bool[1 0 0; 0 1 0; 0 0 1]

@testset "the release" begin
    for name in (
        :InvalidArgumentError, :OptionError, :DataError, :ShapeError, :FileError, :TooLargeError,
        :TooSlowError, :DivergedError, :CancelledError, :DeviceError, :BusyError, :InternalError,
    )
        @test getproperty(LibRBM, name) <: RBMError
    end
    @test_throws LibRBM.OptionError train(X; hiden = 2)
    @test_throws LibRBM.CancelledError train(X; updates = 10^9, progress = Returns(:stop))
    @test isfile(LibRBM.library) && LibRBM.version() >= v"0.1.0"
    @test has(
        first(filter(it -> it.keyword === :hidden, LibRBM.options(:train)));
        name = String, help = String, default = String, kind = Symbol, choices = Vector{Symbol},
        minimum = Float64, maximum = Float64, uses = Vector{Symbol},
    )

    # Data
    @test size(data) == (3, 4) && count_missing(data) == 1 && count(data) == 6
    @test means(data)[1] ≈ 0.8 && weights(data) == [2, 1, 1, 1] && data[:, 2] == [1, 0, 0]
    @test first(labels(data)) == (column = 1, name = "who", cells = ["ann", "bob", "cy", "di"])
    @test has(
        reading(data);
        binarize = Union{Symbol,Nothing}, flip = Bool, image_shape = Nothing,
        names = Vector{String}, coding = String,
    )
    @test size(hold_out(data, 0.25; seed = 1)[2]) == (3, 1) && LibRBM.words(data, 1) == ("n", "y")
    @test size.((bars_and_stripes(2), shifter(2)), 1) == (4, 7) && BitMatrix(shifting_bar(3)) == X
    @test Matrix(Dataset(X; weights = [1, 2, 3], image_shape = (1, 3))) == X

    # Models and files
    @test Model("model.safetensors") == model == LibRBM.load("model.safetensors")
    μ, λ = fill(0.5, 3), fill(0.25, 2)
    moved = recenter!(copy(model), μ, λ)
    same = centered_model(weights(moved), centered_bias.(Ref(moved), (:visible, :hidden))..., μ, λ)
    @test bias(same, :visible) == [0.5, -1, 0] && offset(same, :hidden) == λ
    @test training_record(record!(moved, "note" => "kept"))["note"] == "kept"
    flipped = set_reading!(copy(model); flip = true)
    @test free_energy(flipped, X) == free_energy(model, .!X)
    @test rand(flipped, 9; seed = 1) == .!rand(model, 9; seed = 1)
    LibRBM.check_writable("saved.safetensors")
    LibRBM.save("saved.safetensors", moved)
    export_model("model.npz", model; format = :npz)
    @test read("saved.safetensors", Model) == moved && size(Model("model.npz")) == (3, 2)
    stored_model, stored_data, stored_stack = deserialize("objects.jls")
    @test stored_model == model == only(stored_stack.layers) && labels(stored_data) == labels(data)

    # Scores
    @test energy(model, [1, 0, 0], [1, 0]) == -1.75 == energy!([0.0], model, X[:, 1:1], [1; 0;;])[1]
    @test free_energy!(zeros(3), model, X; layer = :visible) == free_energy(model, X)
    @test conditional(model, :hidden, X)[1] ≈ 1 / (1 + exp(-1.25))
    @test conditional!(zeros(Float32, 2, 3), model, :hidden, X) ≈ transform(model, X)
    scores = score(model, data)
    p = exp.(scores.log_probabilities)
    @test scores.evaluation.log_z ≈ LOG_Z && p[1] ≈ p[2] + p[3] && iszero(scores.std_errors)
    @test complete(model, [1, missing, 0]) ≈ [1, p[3] / p[1], 0] && sum(distribution(model)) ≈ 1
    found = evaluate(model, X; method = :guarded, ais_temperatures = 50)::Evaluation
    @test has(
        found;
        method = Symbol, log_z = Float64, std_error = Float64, effective_samples = Float64,
        samples = Int, log_likelihood = Float64, seconds = Float64,
    )
    @test has(
        found.guard;
        verdict = Symbol, log_z_lower_bound = Float64, ais_log_z = Float64, ais_std_error = Float64,
    )
    @test has(
        found.guard.modes[1];
        share = Float64, ais_share = Float64, is_missed = Bool, visible_means = Vector{Float32},
    )

    # Samples
    drawn = sample(model, 20; sample_method = :pt, pt_temperatures = 3, burn_in = 5)::Samples
    @test has(
        drawn;
        states = BitMatrix, data = Dataset, method = Symbol, effective_samples = Nothing,
        guard = Nothing,
    )
    @test has(drawn.mixing; swap_rates = Vector{Float64}, acceptance_rate = Nothing)
    @test drawn.mixing.betas == [1, 0.5, 0] && size(rand!(falses(3, 2), model)) == (3, 2)
    compared = compare(data, drawn.states)::Comparison
    @test compared.means ≈ means(data) && compared.mean_rmse > 0
    page = Report(compared; name = "Survey", other_name = "Samples")
    LibRBM.save_plots("plots", page)
    @test occursin("Survey", page.html) && isfile(joinpath("plots", first(page.plots).first))
    @test occursin("Small", Report(model, X; title = "Small").html)
    stack = train_stack(X, (3, 2); updates = 5)::Stack
    @test size(transform(stack, X)) == (2, 3) && size(sample(stack, 4).states) == (3, 4)

    # Training
    trainer = fit!(monitor!(resume("checkpoint-tt.safetensors", data); monitor = :exact))
    @test (trainer.updates, trainer.outcome) == (10, :finished)
    @test has(trainer; seconds = Float64, learning_rate = Float64)
    @test has(last(measurements(trainer)); updates = Int, name = Symbol, value = Float64)
    @test has(mixing(trainer); acceptance_rate = Float64)
    own = step!(Trainer(model, X; chains = 3), X; negatives = X)
    slope = gradient!(own, X; negatives = X)
    @test keys(slope) == (:weights, :visible_bias, :hidden_bias) && size(slope.weights) == (3, 2)
    set_chains!(set_model!(apply!(own, slope), model), :visible, X)
    @test weights(Model(own)) == weights(model) && size(chains(own, :hidden)) == (2, 3)
    wild = fit!(Trainer(data; hidden = 2, learning_rate = 500, updates = 9, watch = true))
    @test has(first(events(wild)); updates = Int, kind = Symbol, message = String)
    @test fit!(copy(model), X; updates = 1) != model

    # Studies
    study, results = Study("study.toml"), Results("study")
    @test has(LibRBM.submit(study, "study"); runs = Integer, finished = Integer, queued = Integer)
    @test length(run(Study(study; seeds = 1), "again"; threads = 1).cells[1].runs) == 1
    @test (results.title, results.axes, results.other_runs) ==
          ("Rates", ["learning-rate" => ["0.1"]], 0)
    cell, measure = only(results.cells), only(results.measures)
    @test has(cell; levels = Vector{String}, settings = Dict{String,String}, samples = Int)
    @test has(cell.runs[1]; seed = UInt64, state = Symbol, error = Nothing, model_path = String)
    @test has(curve(cell.runs[1], measure); updates = Vector{Int}, value = Vector, std_error = Vector)
    @test has(curve(cell, measure); runs = Vector{Int}, mean = Vector, spread = Vector)
    summary = best_and_last(cell, measure)
    @test summary.best.mean >= summary.last.mean && summary.last.updates == 4
    @test !isempty(Report(results).plots)
end
