const TABLE = "who,party,a,b,n\nann,left,y,NA,2\nbob,left,y,n,1\ncy,left,y,y,1\ndi,right,n,y,0.5\n"
write("survey.csv", TABLE)
survey = Dataset("survey.csv"; two_valued = :party, weight_column = 5)

copy_by_stream(object) = (io = IOBuffer(); serialize(io, object); deserialize(seekstart(io)))

@testset "a table keeps all that it had through serialization" begin
    data = copy_by_stream(survey)
    @test sprint(write, data) == TABLE
    @test (count_missing(data), reading(data).coding) == (1, "n/y")
    @test LibRBM.words(data, 1) == ("left", "right")
    @test labels(data) == [(column = 1, name = "who", cells = ["ann", "bob", "cy", "di"])]
    @test weights(data) == [2, 1, 1, 0.5]
    @test weights(BARS) === nothing
    @test size.(hold_out(data, 0.25; seed = 3), 2) == (3, 1)
end

@testset "a missing value is summed out and filled in" begin
    model, both = train(survey; hidden = 3, updates = 20), [0 0; 1 1; 0 1]
    p = exp.(score(model, both).log_probabilities)
    @test exp(evaluate(model, [0, 1, missing]).log_likelihood) ≈ sum(p)
    @test complete(model, [0, 1, missing]) ≈ [0, 1, p[2] / sum(p)]
    @test complete(model, [0, 1, 0]; fill_columns = 3:3) ≈ [0, 1, p[2] / sum(p)]
    @test transform(model, [0, 1, NaN]) ≈ conditional(model, :hidden, both) * p / sum(p)
    @test labels(complete(model, survey)) == labels(survey)
    weighted = Dataset(both; weights = [1, 3])
    @test evaluate(model, weighted).log_likelihood ≈ (log(p[1]) + 3log(p[2])) / 4

    export_model("model.h5", model; format = :julia)
    @test weights(Model("model.h5")) == weights(model)
end

@testset "a stack transforms, samples and is kept" begin
    stack, X = train_stack(BARS, (4, 2); updates = 10), Matrix(BARS)
    first, second = stack.layers
    @test transform(stack, X) == Matrix(transform(second, transform(first, BARS)))
    @test size(sample(stack, 5).states) == (9, 5)
    LibRBM.save("stack", stack)
    @test Stack("stack").layers == copy_by_stream(stack).layers == stack.layers
    @test_throws ShapeError Stack([second, first])
end

@testset "a comparison has the figures of the command" begin
    found = compare(BARS, falses(9, 4))
    @test (found.mean_rmse, found.other_copies, found.means) == (0.5, 1.0, fill(0.5, 9))
    @test length(Report(found).plots) == 4
end
