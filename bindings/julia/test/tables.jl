@enum Season spring autumn

const PEOPLE = (
    id = ["p$row" for row in 1:12],
    height = Float32[1.5, 1.6, 1.7, 1.8, 1.9, 2.0, 1.55, 1.65, 1.75, 1.85, 1.95, 1.45],
    age = [31, 47, 25, 52, 38, 44, 29, 61, 35, 58, 41, 22],
    team = repeat([:red, :blue, :green], 4),
    smokes = repeat([true, false], 6),
    answer = repeat(["Yes", "No", "No"], 4),
    season = repeat([spring, autumn]; inner = 6),
    bit = repeat(Int8[0, 1, 1, 0], 3),
)
const TYPED = (labels = :id, real = [:height, :age], categorical = ("team", :season))
const QUICK = (hidden = 2, updates = 20, threads = 1, seed = 1)

quietly(call) = Base.with_logger(call, Base.NullLogger())
hiding(column, row) = setindex!(Vector{Union{eltype(column),Missing}}(column), missing, row)
hiding(table::NamedTuple, row) = map(column -> hiding(column, row), table)

people = quietly(() -> train(PEOPLE; TYPED..., QUICK...))

@testset "a table is read as the file of its cells is" begin
    exact = merge(PEOPLE, (; height = Float64.(PEOPLE.height)))
    write("people.csv", join([join(keys(exact), ','); join.(zip(exact...), ',')], '\n'))
    @test people == quietly(() -> train("people.csv"; TYPED..., QUICK...))
    @test reading(people).names == [String.(keys(PEOPLE))[2:end]...]

    chosen = @test_logs (:warn, r"chose") match_mode = :any Dataset(PEOPLE; types = :auto)
    @test only(labels(chosen)).cells == PEOPLE.id
    @test LibRBM.types(chosen)[1:4] == [:real, :real, :categorical, :binary]
end

@testset "a model matches columns by name" begin
    scores(table) = score(people, table; labels = :id).log_probabilities
    turned = PEOPLE[reverse(keys(PEOPLE))]
    @test scores(turned) == scores(PEOPLE) == scores(merge(PEOPLE, (; team = String.(PEOPLE.team))))
    @test size(transform(people, turned; labels = :id)) == (2, 12)
    trainer = Trainer(PEOPLE; TYPED..., QUICK...)
    @test step!(trainer, turned; negatives = chains(trainer, :visible)).updates == 1
    @test compare(PEOPLE, PEOPLE[keys(PEOPLE)[end:-1:2]]; TYPED...).ks_distances == [0, 0]
    @test score(Model(W, b, c), (p = [1], q = [false], r = [1])).log_probabilities ≈ [log(P[6])]
    without_age = Base.structdiff(PEOPLE, (; age = 0))
    @test is_refusal(@thrown(scores(without_age)), ShapeError, "\"age\"")
end

@testset "complete keeps names, order, types, known cells and unmodelled columns" begin
    table = merge(hiding(PEOPLE[reverse(keys(PEOPLE))], 2), (; stamp = 2^60 .+ (1:12)))
    filled = quietly(() -> complete(people, table))
    @test keys(filled) == keys(table) && isequal(filled[(:id, :stamp)], table[(:id, :stamp)])
    @test all(name -> filled[name][3:end] == table[name][3:end], keys(table))
    # No integer holds a mean.
    @test map(eltype, filled) == merge(map(eltype, table), (; age = Float64))
    @test all(name -> filled[name][2] in PEOPLE[name], (:team, :smokes, :answer, :season, :bit))

    numbers = Matrix(quietly(() -> complete(people, Dataset(people, table))))
    @test (filled.height[2], filled.age[2]) == (Float32(numbers[1, 2]), numbers[2, 2])
    @test complete(people, PEOPLE; labels = :id) == PEOPLE

    blank = complete(people, map(_ -> [missing], PEOPLE); labels = :id)
    @test map(eltype, blank[(:age, :team, :smokes, :answer, :bit)]) ==
          (age = Float64, team = String, smokes = Bool, answer = String, bit = Int)
end

@testset "complete can add rows and columns" begin
    row = hiding(map(column -> column[1:2], PEOPLE), 2)
    row = merge(row, (; id = ["a", "b"]))
    copies = complete(people, row; labels = :id, fill = :samples, fill_copies = 3)
    @test copies.id == ["a", "a", "a", "b", "b", "b"] && allunique(copies.height[4:6])

    wide = complete(people, row; labels = :id, fill = :probabilities, fill_spread = true)
    teams = Symbol.("team=", ("blue", "green", "red"))
    @test keys(wide)[4:6] == teams && keys(wide)[end-1:end] == (:height_sd, :age_sd)
    @test sum(wide[teams]) ≈ [1, 1] rtol = 1e-5
    @test wide.age_sd[1] == 0 < wide.age_sd[2] && wide.answer[1] == 1 && 0 < wide.smokes[2] < 1
    clash = merge(row, (; age_sd = [1, 2]))
    thrown = @thrown complete(people, clash; labels = [:id, :age_sd], fill_spread = true)
    @test is_refusal(thrown, DataError, "named age_sd")
end

@testset "spins stay spins, unless they stand beside probabilities" begin
    spins = (p = [1, -1], q = [-1, -1], r = [missing, 1])
    model = Model(W, -abs.(b), c)
    @test complete(model, spins; fill = :likeliest) == (p = [1, -1], q = [-1, -1], r = [-1, 1])
    shares = complete(Model(W, b, c), spins)
    @test shares.p == [1, 0] && shares.r ≈ Float32[P[6] / (P[5] + P[6]), 1]
end

@testset "samples come as tables" begin
    like = PEOPLE[reverse(keys(PEOPLE))]
    drawn, samples = quietly(() -> (sample(people, 50; like), sample(people, 50)))
    @test keys(drawn) == keys(like)[1:end-1] && drawn.age == samples.states[2, :]
    @test map(eltype, drawn) == merge(map(eltype, like[keys(drawn)]), (; age = Float64))
    @test all(name -> Set(drawn[name]) == Set(PEOPLE[name]), (:team, :answer, :season, :bit))
    @test rand(people, 50; like, seed = 0) == drawn

    plain = NamedTuple(samples)
    @test keys(plain) == keys(PEOPLE)[2:end] && plain.team == String.(drawn.team)
    @test plain.smokes isa Vector{Bool} && plain.bit == drawn.bit
    @test keys(NamedTuple(sample(Model(W, b, c), 1))) == (:x1, :x2, :x3)
    @test is_refusal(@thrown(sample(people, 1; like = PEOPLE[(:age,)])), ShapeError, "height")
end

@testset "a data set gives its table back" begin
    table = (code = ["007", "010", missing], who = ["a", "b", "c"], x = [0.1, missing, 1e9 + 0.1])
    @test isequal(NamedTuple(Dataset(table; categorical = :code, labels = :who, real = :x)), table)
    long = (; key = 2^60 .+ [1, 2])
    @test LibRBM.levels(Dataset(long; categorical = :key)) == [string.(long.key)]
end

@testset "any name can be listed, and what is no table is refused" begin
    odd = (var"2" = [1.5, 2.5], var"a, b" = [3, 4], var"1" = [0, 1])
    data = Dataset(odd; real = Symbol("2"), categorical = Set(["a, b"]))
    @test LibRBM.types(data) == [:real, :categorical, :binary]
    @test is_refusal(@thrown(Dataset((a = [1, 0], b = [1]))), ShapeError, "column b has 1 cells")
    @test is_refusal(@thrown(Dataset((a = [1], b = 1))), DataError, "column b is a")
    @test is_refusal(@thrown(Dataset((; a = ["\0"]))), DataError, "NUL")
    @test is_refusal(@thrown(Dataset((;))), DataError, "no columns")
    @test is_refusal(@thrown(Dataset((; a = Int[]))), DataError, "no rows")
    @test is_refusal(@thrown(Dataset(PEOPLE; real = :heigth)), OptionError, "\"height\"")
    @test is_refusal(@thrown(Dataset((; x = [1.5, Inf]); real = :x)), DataError, "row 2")
end
