using Base.Threads: @spawn, nthreads, threadid

in_tasks(work, count) = fetch.([@spawn work(index) for index in 1:count])

nthreads() > 1 && @testset "two threads score with one model at once" begin
    model = train(X; updates = 100)
    # Each call holds its thread at the first report until the other has begun.
    reports = Threads.Atomic{Int}(0)
    function progress(_, _)
        Threads.atomic_add!(reports, 1)
        while reports[] < 2
            GC.safepoint()
        end
    end
    found = in_tasks(_ -> evaluate(model, X; progress).log_likelihood, 2)
    @test found == fill(evaluate(model, X).log_likelihood, 2)

    energies = free_energy(model, X)
    @test all(in_tasks(_ -> all(_ -> free_energy(model, BARS) == energies, 1:500), 2))
end

@testset "a callback that yields comes back on its own thread" begin
    model = Model(W, b, c)
    counts = in_tasks(4) do _
        threads = Set{Int}()
        progress = (_, _) -> foreach(_ -> (push!(threads, threadid()); sleep(0.001)), 1:20)
        evaluate(model; progress)
        return length(threads), current_task().sticky
    end
    @test counts == fill((1, false), 4)
end

@testset "changes from many tasks are all kept, and readers see whole models" begin
    model = Model(W, b, c)
    is_whole = in_tasks(4) do task
        all(1:50) do index
            record!(model, "$task.$index" => index)
            index == 25 && GC.gc(false)
            training_record(model)["$task.$index"] == "$index" && weights(model) == W
        end
    end
    @test all(is_whole) && length(training_record(model)) == 200
end

@testset "tasks take turns with a trainer" begin
    trainer = Trainer(X; updates = 400)
    in_tasks(_ -> foreach(_ -> step!(trainer), 1:100), 4)
    @test Model(trainer) == train(X; updates = 400)
    shown = Ref("")
    @lock trainer.lock shown[] = fetch(@spawn repr(trainer))
    @test shown[] == "Trainer(9 visible, 16 hidden, busy)"
end

@testset "each task gets its own error" begin
    is_own(task) = all(_ -> occursin("absent$task", @thrown(Model("absent$task")).message), 1:200)
    @test all(in_tasks(is_own, 4))
end

VERSION >= v"1.12" && nthreads() > 1 && @testset "garbage is collected during a call" begin
    run(`mkfifo pipe`)
    reader = @spawn Dataset("pipe")
    # This opens only once the other thread is inside the library, where it then waits for rows.
    flags = Base.Filesystem.JL_O_WRONLY | Base.Filesystem.JL_O_NONBLOCK
    pipe = nothing
    while @thrown(pipe = Base.Filesystem.open("pipe", flags)) !== nothing && !istaskdone(reader)
        sleep(0.01)
    end
    @ccall alarm(60::Cuint)::Cuint # It ends the process if the collector waits for that thread.
    GC.gc(false)
    @ccall alarm(0::Cuint)::Cuint
    write(pipe, "1,0\n")
    close(pipe)
    @test Matrix(fetch(reader)) == [1; 0;;]
end

Sys.islinux() && @testset "dropped models are freed without being asked" begin
    resident() = parse(Int, split(read("/proc/self/statm", String))[2]) * 4096
    trainer = Trainer(falses(2000, 1); hidden = 1000)
    before = resident()
    growth = maximum(_ -> (Model(trainer); resident() - before), 1:150) # 1.2 GB in all
    @test growth < 600e6
end
