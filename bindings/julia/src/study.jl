"""
    Study(path; data_dir, keys...)
    Study(study; data_dir, keys...)

A grid of training options, each cell of which is run with several seeds, as a TOML file describes
it. Each further keyword gives a key one value in every run, whatever the file says. `data_dir` is
where the data is, if not beside the file.

```julia
results = run(Study("rates.toml"; seeds = 2), "rates")
```
"""
struct Study <: Wrapper
    handle::Handle{rbm_study}
    path::String
end

Study(path::AbstractString; keys...) =
    adjusted(made(rbm_study, rbm_study_read, path), path; keys...)
Study(study::Study; keys...) = adjusted(clone(handle(study)), study.path; keys...)

function adjusted(handle::Handle{rbm_study}, path::AbstractString; data_dir = nothing, keys...)
    data_dir === nothing || rbm_study_set_data_dir(handle, data_dir)
    for (key, value) in keys
        option = find_option(key)
        name = option === nothing ? String(key) : option.name
        value === nothing || rbm_study_set(handle, name, spelt(value))
    end
    return Study(handle, path)
end

"""
    run(study::Study, folder; threads = 0, progress) -> Results

Does the runs that `folder` does not hold yet, and writes its tables. They share `threads`, by
default one per core. A run that fails is marked so in the [`Results`](@ref), and the others go on.
Finished runs are kept when the call is stopped. See [`train`](@ref) for `progress`.
"""
function Base.run(study::Study, folder::AbstractString; threads::Integer = 0, progress = nothing)
    results = watching(progress) do callback...
        made(rbm_results, rbm_study_run, study, folder, threads, callback...)
    end
    return Results(results)
end

"""
    LibRBM.submit(study, folder, sbatch...; command = "rbm", tasks = 1000)

Submits the missing runs to Slurm, with these arguments of `sbatch`, and returns at once with
`(; runs, finished, queued, submitted, job, gather_job)`. The nodes run `command`, which must be of
this version. `Results(folder)` shows how far they have come.
"""
function submit(
    study::Study, folder::AbstractString, sbatch::AbstractString...;
    command::AbstractString = "rbm", tasks::Integer = 0,
)
    words = String[sbatch...]
    return described(
        rbm_submission, rbm_study_submit, study, folder, command, tasks, words, length(words),
    )
end

Base.show(io::IO, study::Study) = print(io, "Study($(repr(study.path)))")
