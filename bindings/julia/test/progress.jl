"What `call` writes to a `stderr` that is a file."
function written_to_file(call)
    open(file -> redirect_stderr(call, file), "stderr", "w")
    return read("stderr", String)
end

"The same for a terminal."
function written_to_terminal(call)
    flags = Base.Filesystem.JL_O_RDWR | Base.Filesystem.JL_O_NOCTTY
    outer = @ccall posix_openpt(flags::Cint)::Cint
    @test (@ccall grantpt(outer::Cint)::Cint) == (@ccall unlockpt(outer::Cint)::Cint) == 0
    inner = @ccall open((@ccall ptsname(outer::Cint)::Cstring)::Cstring, flags::Cint)::Cint
    screen, terminal = Base.TTY(RawFD(outer)), Base.TTY(RawFD(inner))
    seen = @async readuntil(screen, "the end")
    redirect_stderr(call, terminal)
    print(terminal, "the end")
    text = fetch(seen)
    close(terminal)
    close(screen)
    return text
end

"A call that takes as long on any machine."
lasting(seconds; progress = nothing) = Base.with_logger(Base.NullLogger()) do
    train(X; hidden = 2, time = seconds, threads = 1, watch = false, progress)
end

@testset "a long call shows its progress in a terminal, and wipes it" begin
    lines = split(written_to_terminal(() -> lasting(2)), '\r'; keepempty = false)
    @test all(contains(r"^librbm \[#* *\] +\d+%  [1-9]\d* s$"), lines[1:end-1])
    @test length(lines) > 1 && lines[end] == " "^length(lines[end-1])
    @test occursin("librbm [", written_to_file(() -> lasting(2; progress = true)))
end

@testset "otherwise it is silent" begin
    @test written_to_terminal(() -> evaluate(Model(W, b, c))) == ""
    @test written_to_file(() -> lasting(1.5)) == ""
    calls = Ref(0)
    @test "" == written_to_terminal() do
        lasting(1.5; progress = false)
        lasting(1.5; progress = (_, _) -> calls[] += 1)
        LibRBM.show_progress(false)
        lasting(1.5)
    end
    LibRBM.show_progress(true)
    @test calls[] >= 2
end
