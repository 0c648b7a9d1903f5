@testset "the gradient has the shape and the value of its definition" begin
    batch, negatives = V[:, [2, 8]], V[:, [1, 4, 5]]
    trainer = Trainer(Model(W, b, c), V; offsets = "00", learning_rate = 0.5)
    moment(states) = states * sigmoid.(W' * states .+ c)' / size(states, 2)
    found = gradient!(trainer, batch; negatives)
    @test found.weights ≈ moment(batch) - moment(negatives) rtol = 1e-4
    @test found.visible_bias ≈ vec(sum(batch; dims = 2) / 2 - sum(negatives; dims = 2) / 3)

    into = (hidden_bias = zeros(2), visible_bias = zeros(3), weights = zeros(2, 3)')
    @test gradient!(trainer, batch; negatives, into).weights === into.weights
    @test all(name -> into[name] ≈ found[name], keys(found))
    @test_throws ShapeError gradient!(trainer; into = (zeros(2, 3), zeros(3), zeros(2)))
    @test trainer.updates == 2

    applied = Model(apply!(trainer, map(part -> 0.5part, found)))
    @test weights(applied) ≈ W + 0.5found.weights
    @test weights(Model(set_model!(trainer, Model(W, b, c)))) == W
    stepped = Model(step!(trainer, batch; negatives))
    @test weights(stepped) ≈ weights(applied)
    @test bias(stepped, :hidden) ≈ bias(applied, :hidden)
    @test_throws DataError apply!(trainer, (fill(NaN, 3, 2), b, c))
end

@testset "chains" begin
    trainer = Trainer(Model(W, b, c), V; chains = 4)
    @test chains(set_chains!(trainer, :hidden, H), :hidden) == H
    @test_throws ShapeError set_chains!(trainer, :hidden, H[:, 1:3])

    # Each hidden unit copies a visible one, and the other way round.
    mirror = set_reading!(Model([80 0; 0 80], [-40, -40], [-40, -40]); flip = true)
    trainer = set_chains!(Trainer(mirror, H; chains = 4), :visible, H)
    @test (chains(trainer, :visible), chains(trainer, :hidden)) == (H, .!H)
end

@testset "a resumed trainer goes on bit for bit" begin
    options = (updates = 10, momentum = 0.5, flip = true, seed = 9)
    trainer = Trainer(X[:, 1:5]; options...)
    foreach(_ -> step!(trainer), 1:5)
    LibRBM.save("checkpoint", trainer)
    @test Model(fit!(resume("checkpoint", X[:, 1:5]; threads = 1))) == train(X[:, 1:5]; options...)
    @test_throws RBMError resume("checkpoint", X)
end
