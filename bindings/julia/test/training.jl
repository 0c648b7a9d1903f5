@testset "every way to run the loop gives one model" begin
    options = (hidden = 4, updates = 300, learning_rate = 0.5, seed = 3)
    model = train(X; options...)
    trainer = Trainer(X; options...)
    step!(trainer)
    @test (trainer.updates, trainer.outcome) == (1, nothing)
    @test trainer.learning_rate ≈ 0.5 * 299 / 300
    @test Model(fit!(trainer)) == model
    @test (trainer.updates, trainer.outcome) == (300, :finished)
    @test weights(train(X; options..., seed = 4)) != weights(model)

    further = fit!(copy(model), X; updates = 3000, learning_rate = 0.3)
    @test further == Model(fit!(Trainer(model, X; updates = 3000, learning_rate = 0.3)))
    @test evaluate(further, X).log_likelihood > evaluate(model, X).log_likelihood + 0.5
end

@testset "batches are read as the training data was" begin
    plain, flipped, other = Trainer(.!X), Trainer(X; flip = true), Trainer(.!X)
    step!(plain, Dataset(.!X[:, 2:5]))
    step!(flipped, view(X, :, 2:5))
    step!(other, X[:, 2:5])
    @test weights(Model(plain)) == weights(Model(flipped)) != weights(Model(other))
    @test_throws ShapeError step!(plain, X')
    @test plain.updates == 1
end

@testset "monitors" begin
    trainer = Trainer(X; updates = 20, sampler = :pt, pt_temperatures = 4)
    valid = X[:, 1:3]
    monitor!(trainer; valid, log = "log.csv", monitor = [:exact, :gap], monitor_every = 10)
    found = measurements(fit!(trainer), :exact_valid_log_likelihood)
    @test [it.updates for it in found] == [0, 10, 20]
    @test found[end].value ≈ evaluate(Model(trainer), valid).log_likelihood
    @test found[end].std_error === nothing
    @test countlines("log.csv") == 4

    (; betas, swap_rates, acceptance_rate) = mixing(trainer)
    @test (length(betas), betas[1], betas[end], acceptance_rate) == (4, 1, 0, nothing)
    @test length(swap_rates) == 3 && all(rate -> 0 < rate <= 1, swap_rates)
    @test mixing(Trainer(X)).betas == []
end

@testset "divergence leaves the last finite model" begin
    trainer = Trainer(X; learning_rate = 1e38, l2 = 1, updates = 100)
    @test_throws DivergedError fit!(trainer)
    @test all(isfinite, weights(Model(trainer)))
end

@testset "the watch says what it did" begin
    options = (learning_rate = 50, schedule = :constant, updates = 500, watch = true)
    trainer = Trainer(BARS; options...)
    @test isempty(events(trainer))
    logs, _ = Test.collect_test_logs(() -> fit!(fit!(trainer)))
    notes = [[it.message for it in events(trainer)]; LibRBM.fit_of(Model(trainer)).note]
    @test [it.message for it in logs] == notes
    event = first(events(trainer))
    @test_logs (:warn, event.message) match_mode = :any train(BARS; options...)
    @test (event.updates, event.kind) == (500, :kept_best)
    @test occursin("log-likelihood", event.message)
end

@testset "a fit that is not good is a warning" begin
    states = [falses(4, 7) trues(4, 3)]
    @test LibRBM.fit_of(@test_logs train(states)).verdict == "good"
    poor = @test_logs (:warn, r"the fit is poor") train(states; sampler = :pcd, watch = false)
    @test LibRBM.fit_of(poor).log_likelihood == evaluate(poor, states).log_likelihood
    @test LibRBM.fit_of(Model(Trainer(states))) === nothing
end
