@testset "models come back as they were" begin
    model = train(BARS; updates = 10)
    LibRBM.check_writable("modèle")
    LibRBM.save("modèle", model)
    @test Model("modèle") == LibRBM.load("modèle") == read("modèle", Model) == model
    @test codeunits(sprint(write, model)) == read("modèle")

    serialize("sent", (model, [model], 1))
    @test deserialize("sent") == (model, [model], 1)
    @test_throws InvalidArgumentError serialize(IOBuffer(), Trainer(BARS))
    @test_throws InvalidArgumentError deepcopy(Trainer(BARS))

    @test_throws FileError Model("absent")
    @test_throws FileError LibRBM.check_writable("absent/model")
    @test_throws DataError read(IOBuffer("no model"), Model)
end

@testset "a file's rows are samples, and its columns are matched by name" begin
    table = "a,b,c\n1,0,0\n1,1,0\n"
    write("rows.csv", table)
    write("turned.csv", "c,a,b\n0,1,0\n0,1,1\n")
    data = Dataset("rows.csv")
    @test Matrix(data) == Matrix(LibRBM.load("rows.csv")) == [1 1; 0 1; 0 0]
    @test reading(data).names == ["a", "b", "c"]
    @test sprint(write, data) == table
    @test write(devnull, data) == sizeof(table)
    LibRBM.save("copy.csv", data)
    @test read("copy.csv", String) == table

    model = train("rows.csv"; updates = 50)
    @test free_energy(model, "turned.csv") == free_energy(model, data)
end

@testset "what a reading leaves out is a warning" begin
    write("titled.csv", "A title\na,b\n0,1\n1,0\n")
    model = train(Dataset([0 1; 1 0]); updates = 0, sampler = :cd)
    for read in (Dataset, LibRBM.load, path -> Dataset(model, path))
        data = @test_logs (:warn, r"1 title at line 1") read("titled.csv")
        @test length(LibRBM.inspect(data).notes) == 1
    end
    @test Matrix(Dataset([0 200; 255 3]; scale = 255)) == [0 1; 1 0]
end

@testset "square weights warn unless their order is given" begin
    export_model("square.npz", Model([0.0 2; 0 0], [0.0, -3], [1.0, 0]))
    for load in (Model, Stack, LibRBM.load)
        @test_logs (:warn, r"hidden-first") load("square.npz")
    end
    model = @test_logs Model("square.npz"; hidden_first = true)
    @test evaluate(model).log_z ≈ 2.9482 atol = 1e-4
end
