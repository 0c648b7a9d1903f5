"""
What [`compare`](@ref) found. Its properties are the keys of `rbm compare --json`: numbers such as
`mean_rmse`, and vectors such as `means` and `other_means`. `Report(comparison)` plots them.
"""
struct Comparison <: Wrapper
    figures::NamedTuple
    handle::Handle{rbm_comparison}
end

Base.propertynames(found::Comparison) = keys(getfield(found, :figures))
Base.getproperty(found::Comparison, name::Symbol) = getfield(found, :figures)[name]

"""
    compare(data, other; progress, options...) -> Comparison

Sets other samples, such as a model's, beside data: means, pair covariances, sums, principal
components, and the distances to the nearest sample of the data. Real and binned variables add their
means, deviations, `ks_distances` and `correlations`.
"""
function compare(data::Data, other::Data; progress = nothing, options...)
    settings = parsed_for(data, options, :compare)
    return consuming(new_dataset(data, settings)) do data
        # To a comparison, a level that only the other samples have is a difference and no gap.
        following = parsed([:keep_new_levels => true], :data)
        rbm_options_follow_dataset(following, data)
        consuming(new_dataset(other, following, data)) do other
            handle = watching(progress) do callback...
                made(rbm_comparison, rbm_dataset_compare, data, other, settings, callback...)
            end
            found = noted(recorded(rbm_comparison_inspect, handle))
            Comparison(Base.structdiff(found, (; found.notes)), handle)
        end
    end
end

function Base.show(io::IO, found::Comparison)
    singles = [name => it for (name, it) in pairs(getfield(found, :figures)) if it isa Float64]
    text = join(("$name $(round(it; sigdigits = 4))" for (name, it) in singles), ", ")
    return print(io, "Comparison($text)")
end
