# Prints the seconds that one update takes through the Julia package.
#
#     LIBRBM=target/release/librbm.so julia --project=bindings/julia benches/overhead/step.jl DATA

using LibRBM

function seconds_per_update(trainer::Trainer, updates::Int)
    return @elapsed(foreach(_ -> step!(trainer), 1:updates)) / updates
end

length(ARGS) == 1 || error("usage: step.jl DATA")
trainer = Trainer(ARGS[1]; hidden = 500, batch_size = 100, gibbs_steps = 1, threads = 2, seed = 0)
seconds_per_update(trainer, 200)
println(minimum(_ -> seconds_per_update(trainer, 1000), 1:3))
