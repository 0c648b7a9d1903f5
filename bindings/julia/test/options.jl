@testset "every option has its own keyword, and takes its default" begin
    all_options = LibRBM.options()
    @test allunique(option.keyword for option in all_options)
    for option in all_options
        @test LibRBM.parsed([option.keyword => option.default], option.uses...) isa LibRBM.Options
    end
    sampler = only(filter(option -> option.keyword === :sampler, LibRBM.options(:train)))
    @test sampler.kind === :choice && :pt in sampler.choices
    @test :ais_chains in [option.keyword for option in LibRBM.options(:evaluate)]
end

@testset "values of each kind reach the library" begin
    record = training_record(train(
        BARS; updates = 2, hidden = UInt8(3), learning_rate = 0.1f0, sliding = 1 // 4,
        momentum = 0.5, sampler = :pt, pt_temperatures = 3, var"pt.adapt" = true, offsets = "d0",
        seed = typemax(UInt64), l2 = nothing,
    ))
    expected = [
        "hidden" => "3", "learning-rate" => "0.1", "sliding" => "0.25", "momentum" => "0.5",
        "sampler" => "pt", "pt.temperatures" => "3", "offsets" => "d0",
        "seed" => "18446744073709551615", "l2" => "0",
    ]
    @test setdiff(expected, record) == []
    @test record["pt.adapt"] in ("true", "on")
end

@testset "a time budget becomes a number of updates" begin
    record = training_record(train(BARS; time = 0.1))
    @test record["time"] == "auto" && parse(Int, record["updates"]) > 0
end

@testset "wrong options are refused" begin
    @test is_refusal(@thrown(train(BARS; ais_chain = 3)), OptionError, "'ais_chains'")
    @test is_refusal(@thrown(train(BARS; hiden = nothing)), OptionError, "hidden")
    @test is_refusal(@thrown(train(BARS; ais_chains = 3)), OptionError, "evaluate")
    @test is_refusal(@thrown(train(BARS; flip = true)), OptionError, "data")
    for wrong in [:hidden => -1, :hidden => 2.5, :sliding => NaN, :sampler => :none]
        @test_throws OptionError train(BARS; wrong)
    end
    @test_throws OptionError train(BARS; hidden = 10^15)
end
