@testset "every kind of array gives the same data" begin
    bits = Matrix{Bool}(bitrand(Xoshiro(1), 67, 5))
    padded = fill(7.0f0, 140, 9)
    padded[2:2:134, 7:-1:3] = bits
    typed = [Matrix{T}(bits) for T in keys(LibRBM.ELEMENT_TYPES)]
    others = Any[
        BitMatrix(bits), view(padded, 2:2:134, 7:-1:3), view(BitMatrix([bits bits]), :, 6:10),
        permutedims(bits)', view(bits, :, [1, 2, 3, 4, 5]), Matrix{Float16}(bits),
        Matrix{Union{Missing,Int}}(bits),
    ]
    for values in [typed; others]
        @test BitMatrix(Dataset(values)) == bits
    end

    data = Dataset(bits)
    @test size(data) == (67, 5)
    @test Matrix(data)::Matrix{Float32} == Matrix{UInt8}(data) == bits
    @test data[:, 2:4] == bits[:, 2:4]
    @test data[:, end] == bits[:, end]
    @test_throws BoundsError data[:, 5:6]
    @test count(data) == count(bits)
    @test means(data) ≈ vec(sum(bits; dims = 2)) / 5
    @test Matrix(Dataset(bits[:, 1])) == bits[:, 1:1]
    @test Matrix(Dataset(bits; flip = true)) == .!bits
end

@testset "pictures and built-in sets" begin
    pictures = bitrand(Xoshiro(2), 4, 3, 5)
    @test reading(Dataset(pictures)).image_shape == (3, 4)
    @test BitMatrix(Dataset(pictures)) == reshape(pictures, 12, 5)
    @test reading(Dataset(BARS; image_shape = (1, 9))).image_shape == (1, 9)
    @test reading(BARS).image_shape == (3, 3)
    @test sum(Matrix(shifting_bar(5, 2)); dims = 1) == fill(2, 1, 5)
    @test size(shifter(3)) == (9, 24)
end

@testset "results go into the caller's arrays" begin
    model = Model(W, b, c)
    expected = sigmoid.(W' * V .+ c)
    room = fill(-1.0, 4, 8)
    conditional!(view(room, 4:-2:2, :), model, :hidden, V)
    @test room[[4, 2], :] ≈ expected rtol = 1e-5
    @test all(==(-1), room[[1, 3], :])
    @test conditional!(zeros(8, 2)', model, :hidden, V) ≈ expected rtol = 1e-5
    @test free_energy!(zeros(Float32, 8), model, V) ≈ -log.(P * Z)
    @test is_refusal(@thrown(conditional!(zeros(8, 2), model, :hidden, V)), ShapeError, "(2, 8)")
    @test_throws InvalidArgumentError free_energy!(zeros(Int, 8), model, V)
end

@testset "bad arrays are refused in Julia's terms" begin
    @test is_refusal(@thrown(Dataset([0 0 0; 1 1 2])), DataError, "row 2, column 3")
    @test_throws DataError Dataset([0.0, Inf])
    @test is_refusal(@thrown(Dataset([0 0; nothing 1])), DataError, "[2, 1] is a Nothing")
    @test_throws DataError Dataset([[0, 1], [1, 1]])
    @test_throws DataError Dataset(zeros(3, 0))
    @test_throws ShapeError Dataset(zeros(2, 2, 2, 2))
    @test_throws RBMError BitMatrix(Dataset([0.5, 1.0]; binarize = :none))
    @test is_refusal(@thrown(evaluate(Model(W, b, c), V')), ShapeError, "each column")
    @test_throws InvalidArgumentError bars_and_stripes(-1)
    @test_throws TooLargeError shifting_bar(2^40)
    @test_throws TooLargeError shifting_bar(big(2)^70)
end
