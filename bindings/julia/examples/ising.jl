# Learns an Ising chain from its configurations, and checks the model against the exact physics.
#
#     julia --project=bindings/julia bindings/julia/examples/ising.jl

using LibRBM
using Random

const SPINS = 16
const COUPLING = 0.6
"With free ends, each pair of neighbours agrees with this probability, whatever the others do."
const AGREEMENT = 1 / (1 + exp(-2COUPLING))

function configurations(rng::AbstractRNG, count::Int)
    walls = [bitrand(rng, 1, count); rand(rng, SPINS - 1, count) .> AGREEMENT]
    return accumulate(xor, walls; dims = 1)
end

function correlation(states::AbstractMatrix{Bool}, distance::Int)
    agrees = states[1:end-distance, :] .== states[1+distance:end, :]
    return 2count(agrees) / length(agrees) - 1
end

rng = Xoshiro(1)
training, held_out = configurations(rng, 20_000), configurations(rng, 5_000)

trainer = Trainer(training; hidden = 20, updates = 20_000, learning_rate = 0.2, seed = 1)
monitor!(trainer; valid = held_out, monitor = :exact, monitor_every = 5_000)
fit!(trainer)
for (; updates, value) in measurements(trainer, :exact_valid_log_likelihood)
    println("after $updates updates: ", round(value; digits = 3))
end

model = Model(trainer)
entropy = log(2) - (SPINS - 1) * sum(p -> p * log(p), (AGREEMENT, 1 - AGREEMENT))
against(found, exact) = "$(round(found; digits = 3)) (exact: $(round(exact; digits = 3)))"
println("held-out log-likelihood: ", against(evaluate(model, held_out).log_likelihood, -entropy))

samples = rand(rng, model, 10_000)
for distance in 1:4
    exact = tanh(COUPLING)^distance
    println("correlation at distance $distance: ", against(correlation(samples, distance), exact))
end
