"""
What [`compare`](@ref) found. Its properties are the keys of `rbm compare --json`: numbers such as
`mean_rmse`, and vectors such as `means` and `other_means`. `Report(comparison)` plots them.
"""
struct Comparison <: Wrapper
    figures::NamedTuple
    handle::Handle{rbm_comparison}
end

function Comparison(handle::Handle{rbm_comparison})
    figures = GC.@preserve handle map(1:answer(Csize_t, rbm_comparison_count_figures, handle)) do i
        room = sized(rbm_figure)
        rbm_comparison_get_figure(handle, i - 1, room)
        (; name, values, count, is_list) = room[]
        all = [unsafe_load(values, at) for at in 1:count]
        Symbol(unsafe_string(name)) => is_list == 0 ? only(all) : all
    end
    return Comparison(NamedTuple(figures), handle)
end

Base.propertynames(found::Comparison) = keys(getfield(found, :figures))
Base.getproperty(found::Comparison, name::Symbol) = getfield(found, :figures)[name]

"""
    compare(data, other; progress, options...) -> Comparison

Sets other samples, such as a model's, beside data: means, pair covariances, sums, principal
components, and the distances to the nearest sample of the data.
"""
function compare(data::Data, other::Data; progress = nothing, options...)
    settings = parsed_for(data, options, :compare)
    return consuming(new_dataset(data, settings)) do data
        following = parsed((), :data)
        rbm_options_follow_dataset(following, data)
        consuming(new_dataset(other, following)) do other
            watching(progress) do callback...
                arguments = data, other, settings, callback...
                Comparison(made(rbm_comparison, rbm_dataset_compare, arguments...))
            end
        end
    end
end

function Base.show(io::IO, found::Comparison)
    singles = [name => it for (name, it) in pairs(getfield(found, :figures)) if it isa Real]
    text = join(("$name $(round(it; sigdigits = 4))" for (name, it) in singles), ", ")
    return print(io, "Comparison($text)")
end
