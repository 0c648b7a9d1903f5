# The definitions, by brute force, and the cases that the tests share.

sigmoid(x) = 1 / (1 + exp(-x))

"Every state of a layer as a column. The first unit is the most significant digit."
all_states(units) = [isodd(state >> (units - unit)) for unit in 1:units, state in 0:2^units-1]

const W = [0.5 -1.0; 2.0 0.25; -1.5 0.75]
const b = [0.25, -0.5, 1.0]
const c = [-0.75, 0.5]
const V, H = all_states(3), all_states(2)
const E = [-(v' * W * h + b' * v + c' * h) for v in eachcol(V), h in eachcol(H)]
const Z = sum(exp, -E)
const P = vec(sum(exp, -E; dims = 2)) / Z

const BARS = bars_and_stripes(3)
const X = BitMatrix(BARS)

"What `expression` throws, or `nothing`."
macro thrown(expression)
    return :(try
        $(esc(expression))
        nothing
    catch thrown
        thrown
    end)
end

is_refusal(thrown, type, words) = thrown isa type && occursin(words, thrown.message)
