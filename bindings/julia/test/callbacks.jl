struct Mine <: Exception
    detail::Vector{Int}
end

struct Full <: IO
    thrown::Mine
end
Base.unsafe_write(io::Full, ::Ptr{UInt8}, ::UInt) = throw(io.thrown)

const ENDLESS = 10^12

@testset "an exception in a callback reaches the caller as itself" begin
    mine, model = Mine([1]), Model(W, b, c)
    progress = (_, _) -> throw(mine)
    @test @thrown(train(X; progress)) === mine
    @test @thrown(fit!(Trainer(X); progress)) === mine
    @test @thrown(fit!(model, V; progress)) === mine
    @test @thrown(evaluate(model, V; progress)) === mine
    @test @thrown(distribution(model; progress)) === mine
    @test @thrown(rand(model, 5; progress)) === mine
    @test @thrown(Report(model; progress)) === mine
    @test @thrown(write(Full(mine), BARS)) === mine
    @test @thrown(train(X; updates = 5, progress = (done, _) -> done == 5 && throw(mine))) === mine
    @test_throws MethodError train(X; progress = () -> nothing)
    @test model == Model(W, b, c)
end

@testset "progress can watch and stop" begin
    seen = []
    train(X; updates = 7, progress = (done, total) -> (push!(seen, done => total); false))
    @test (seen[1], seen[end]) == (0 => 7, 7 => 7)
    @test_throws CancelledError train(X; progress = Returns(:stop))

    trainer = Trainer(X; updates = ENDLESS)
    fit!(trainer; progress = (done, _) -> done > 0 && :stop)
    @test trainer.outcome === :stopped && trainer.updates > 0
    @test_throws BusyError fit!(trainer; progress = (_, _) -> step!(trainer))
end

@testset "a call keeps its model, whatever its callback does" begin
    model = Model(W, b, c)
    progress = (_, _) -> (fit!(model, V; updates = 5); GC.gc(false))
    @test evaluate(model; progress).log_z ≈ log(Z)
    @test weights(model) != W
end

"What `call(progress)` throws when a SIGINT comes while the library is at work."
function interrupted(call)
    sender = open(`sh -c "read line; sleep 0.03; kill -INT $(getpid())"`, "w")
    is_told = Ref(false)
    thrown = @thrown call((_, _) -> is_told[] || (is_told[] = true; println(sender)))
    wait(sender)
    return thrown
end

@testset "Ctrl-C" begin
    Base.exit_on_sigint(false)
    trainer = Trainer(X; updates = ENDLESS, watch = false)
    @test interrupted(progress -> fit!(trainer; progress)) isa InterruptException
    # A jump out of the library would have left the trainer busy.
    twin = Trainer(X; updates = ENDLESS)
    foreach(_ -> step!(twin), 0:trainer.updates)
    @test Model(step!(trainer)) == Model(twin)

    model = Model(twin)
    slow = (method = :ais, ais_temperatures = 10^6, ais_chains = 10^4)
    @test interrupted(progress -> evaluate(model; progress, slow...)) isa InterruptException
    Base.exit_on_sigint(!isinteractive())
end
