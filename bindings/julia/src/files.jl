"""
    LibRBM.save(path, object)

Writes a file, whole or not at all: a [`Model`](@ref) or a [`Stack`](@ref) as safetensors, a
[`Report`](@ref) as HTML, or a [`Dataset`](@ref) with a row for each sample, as CSV unless the name
asks for another format. Of a
[`Trainer`](@ref) it writes a checkpoint for [`resume`](@ref), which is also a model file.

`write(io, model)`, `read(io, Model)` and `write(io, data)` do the same with streams, and models
and data pass through `Serialization` and so through `Distributed`.
"""
save(path::AbstractString, model::Model) = rbm_model_save(model, path)
save(path::AbstractString, data::Dataset) = rbm_dataset_save(data, path)
save(path::AbstractString, trainer::Trainer) = @lock trainer.lock rbm_trainer_save(trainer, path)
save(path::AbstractString, report::Report) = rbm_report_save(report, path)
save(path::AbstractString, stack::Stack) = with_handle(it -> rbm_stack_save(it, path), stack)

"""
    export_model(path, model; format)

Writes a model in another program's layout: by the name's ending, or as `format` says. `Model(path)`
reads them all, and `Model(path; hidden_first = true)` weights that are stored as [hidden, visible].
"""
export_model(path::AbstractString, model::Model; options...) =
    rbm_model_export(model, path, parsed(options, :exporting))

Model(path::AbstractString; options...) =
    loaded(Model(made(rbm_model, rbm_model_load_with, path, parsed(options, :load))))

"Logs what was assumed in reading a model from its file, and returns the model."
function loaded(model::Model)
    warn(inspect(handle(model); names = (:load_notes,)).load_notes)
    return model
end

"""
    LibRBM.load(source; options...) -> Model or Dataset

Reads a source that may hold either. `Model(path)` and `Dataset(source)` insist on one.
"""
function load(source::AbstractString; options...)
    data, model = Handle{rbm_dataset}(), Handle{rbm_model}()
    rbm_file_read(source, parsed(options, :data), data, model)
    return model.pointer == C_NULL ? Dataset(with_warnings(data)) : loaded(Model(model))
end

"""
    LibRBM.check_writable(path)

Throws what would stop a file from being saved, before the work that it is to hold.
"""
check_writable(path::AbstractString) = rbm_file_check_writable(path)

function from_bytes(bytes::Vector{UInt8})
    return Model(made(rbm_model, rbm_model_deserialize, bytes, length(bytes)))
end

Base.read(io::IO, ::Type{Model}) = from_bytes(read(io))
Base.write(io::IO, model::Model) = write(io, file_bytes(model))
Base.write(io::IO, data::Dataset) =
    writing((callback...) -> rbm_dataset_write_csv(data, callback...), io)

function Serialization.serialize(stream::AbstractSerializer, model::Model)
    Serialization.serialize_type(stream, Model)
    return Serialization.serialize(stream, file_bytes(model))
end

function Serialization.deserialize(stream::AbstractSerializer, ::Type{Model})
    return from_bytes(Serialization.deserialize(stream))
end

function Serialization.serialize(stream::AbstractSerializer, data::Dataset)
    bytes = copied_bytes(rbm_dataset_serialize, data)
    Serialization.serialize_type(stream, Dataset)
    return Serialization.serialize(stream, bytes)
end

function Serialization.deserialize(stream::AbstractSerializer, ::Type{Dataset})
    bytes = Serialization.deserialize(stream)::Vector{UInt8}
    return Dataset(made(rbm_dataset, rbm_dataset_deserialize, bytes, length(bytes)))
end

function Serialization.serialize(::AbstractSerializer, ::Handle)
    throw(InvalidArgumentError("only a Model, a Stack or a Dataset can be serialized"))
end
