//! A model file gives back its model, now and in every later version.

use std::collections::HashMap;

use rbm_data::Binarize;
use rbm_formats::{load_model, model_from_bytes, model_to_bytes, save_model};
use rbm_model::{Model, Provenance};
use safetensors::{Dtype, tensor::TensorView};

/// Written from docs/model-file.md without this crate. It must never change.
const VERSION_1: &[u8] = include_bytes!("version-1.safetensors");
/// The same holds for this one.
const VERSION_2: &[u8] = include_bytes!("version-2.safetensors");

const WEIGHTS: [f64; 6] = [1.0, -2.0, 0.5, 1000.0, -0.25, 0.0];
const BARE: [Tensor; 3] = [
    ("weights", &[3, 2], &WEIGHTS),
    ("visible_bias", &[3], &[0.5, -1.0, 2.0]),
    ("hidden_bias", &[2], &[-3.0, 4.0]),
];

type Tensor = (&'static str, &'static [usize], &'static [f64]);

fn bare_model() -> Model {
    let [weights, visible, hidden] = BARE.map(|(.., x)| x.iter().map(|&x| x as f32).collect());
    Model::new(weights, visible, hidden).unwrap()
}

fn full_model() -> Model {
    let mut model = bare_model();
    model.recenter(&[0.25, 0.5, 1.0], &[0.0, 0.75]).unwrap();
    let mut provenance = Provenance::default();
    provenance.reading.binarize = Some(Binarize::Sample);
    provenance.reading.flip = true;
    provenance.reading.image_shape = Some([1, 3]);
    provenance.training = [("sampler", "pcd"), ("updates", "7")].map(own).into();
    model.set_provenance(provenance).unwrap();
    model
}

fn own((name, value): (&str, &str)) -> (String, String) {
    (name.into(), value.into())
}

/// A file as another program would write it.
fn file(dtype: Dtype, tensors: &[Tensor], json: Option<&str>) -> Vec<u8> {
    let encode = |&x: &f64| match dtype {
        Dtype::F64 => x.to_le_bytes().to_vec(),
        _ => (x as f32).to_le_bytes().to_vec(),
    };
    let bytes: Vec<Vec<u8>> =
        tensors.iter().map(|(.., values)| values.iter().flat_map(encode).collect()).collect();
    let views = tensors.iter().zip(&bytes).map(|((name, shape, _), bytes)| {
        (name, TensorView::new(dtype, shape.to_vec(), bytes).unwrap())
    });
    safetensors::serialize(views, json.map(|json| HashMap::from([own(("rbm", json))]))).unwrap()
}

#[track_caller]
fn assert_refused(bytes: &[u8], message: &str) {
    let error = model_from_bytes(bytes).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn a_saved_model_comes_back_equal() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.safetensors");
    for model in [full_model(), bare_model()] {
        save_model(&model, &path).unwrap();
        assert_eq!(load_model(&path).unwrap(), model);
    }
}

#[test]
fn version_1_is_read_and_written_byte_for_byte() {
    assert_eq!(model_from_bytes(VERSION_1).unwrap(), full_model());
    assert_eq!(model_to_bytes(&full_model()).unwrap(), VERSION_1);
}

#[test]
fn version_2_is_read_and_written_byte_for_byte() {
    let mut model = bare_model().with_levels(&[&["red", "blue"][..], &[]]).unwrap();
    let mut provenance = model.provenance().clone();
    provenance.reading.reweight = Some(0.8);
    model.set_provenance(provenance).unwrap();
    assert_eq!(model_from_bytes(VERSION_2).unwrap(), model);
    assert_eq!(model_to_bytes(&model).unwrap(), VERSION_2);
}

#[test]
fn damaged_levels_are_refused() {
    let alignment = r#""levels":[["a","b"],null],"alignment":{"alphabet":"dna","residues":[1,2]}"#;
    for (kind, reading, message) in [
        ("categorical", r#""levels":[["a","b"]]"#, "the levels make 2 visible units"),
        ("categorical", r#""levels":[["a","a"],null]"#, "the level \"a\" twice"),
        ("categorical", r#""levels":[["a","b","c"],[]]"#, "has no levels"),
        ("categorical", r#""levels":[["a",2],null]"#, "metadata is damaged"),
        ("categorical", r#""levels":[["a","b"],null],"flip":true"#, "'flip'"),
        ("categorical", alignment, "the alignment describes other columns"),
        ("categorical", "", "'levels' are damaged"),
        ("binary", r#""levels":[["a","b"],null]"#, "'levels' are damaged"),
        ("binary", r#""reweight":7"#, "'reweight' is damaged"),
    ] {
        let units = format!(r#""units":{{"visible":"{kind}","hidden":"binary"}}"#);
        let json = format!(r#"{{"format_version":2,{units},"reading":{{{reading}}}}}"#);
        assert_refused(&file(Dtype::F32, &BARE, Some(&json)), message);
    }
}

#[test]
fn damaged_scales_bins_and_precisions_are_refused() {
    let real = |scale: &str| format!(r#""0":{{"real":{{"center":1,"scale":{scale}}}}}"#);
    let bins = r#""0":{"binned":{"edges":[2,1],"points":[],"range":[1,2],"is_whole":false}}"#;
    let cases: [(&str, String, &'static [f64], &str); 7] = [
        ("mixed", real("0"), &[1.0, 0.0, 0.0], "has no finite scale"),
        ("mixed", real("2"), &[-1.0, 0.0, 0.0], "not a positive number"),
        ("mixed", real("2"), &[1.0, 1.0, 0.0], "a column that is not real"),
        ("mixed", real("2"), &[], "no tensor 'visible_precision'"),
        ("mixed", real("2").replacen('0', "3", 1), &[1.0, 0.0, 0.0], "'numbers' are damaged"),
        ("mixed", bins.into(), &[], "rising order"),
        ("categorical", real("2"), &[1.0, 0.0, 0.0], "do not fit categorical units"),
    ];
    for (kind, numbers, precisions, message) in cases {
        let units = format!(r#""units":{{"visible":"{kind}","hidden":"binary"}}"#);
        let reading = format!(r#""reading":{{"levels":[null,null,null],"numbers":{{{numbers}}}}}"#);
        let json = format!(r#"{{"format_version":2,{units},{reading}}}"#);
        let mut tensors = BARE.to_vec();
        tensors.extend((!precisions.is_empty()).then_some((
            "visible_precision",
            &[3][..],
            precisions,
        )));
        assert_refused(&file(Dtype::F32, &tensors, Some(&json)), message);
    }
}

#[test]
fn three_tensors_of_either_precision_are_a_model() {
    for dtype in [Dtype::F32, Dtype::F64] {
        assert_eq!(model_from_bytes(&file(dtype, &BARE, None)).unwrap(), bare_model());
    }
}

#[test]
fn unknown_metadata_is_skipped() {
    let json = r#"{"format_version":1,"units":{"visible":"binary","hidden":"binary"},"new":[]}"#;
    assert_eq!(model_from_bytes(&file(Dtype::F32, &BARE, Some(json))).unwrap(), bare_model());
}

#[test]
fn a_model_from_a_later_version_is_refused() {
    let gaussian = r#"{"format_version":1,"units":{"visible":"gaussian","hidden":"binary"}}"#;
    for (json, message) in [
        (r#"{"format_version":3,"units":7}"#, "format version 3"),
        (gaussian, "visible units are \"gaussian\""),
        ("{", "metadata is damaged"),
    ] {
        assert_refused(&file(Dtype::F32, &[], Some(json)), message);
    }
}

#[test]
fn a_faulty_tensor_is_named() {
    let [weights, visible, hidden] = BARE;
    let cases: [(&[Tensor], &str); 5] = [
        (&[weights, visible], "no tensor 'hidden_bias'"),
        (&[("weights", &[2, 3], &WEIGHTS), visible, hidden], "[visible, hidden] [3, 2]"),
        (&[weights, visible, ("hidden_bias", &[1, 2], &[0.0; 2])], "must have one axis"),
        (&[weights, visible, ("hidden_bias", &[2], &[0.0, f64::NAN])], "hidden_bias[1] is NaN"),
        (&[weights, visible, hidden, ("hidden_offset", &[2], &[2.0; 2])], "hidden_offset[0] is 2"),
    ];
    for (tensors, message) in cases {
        assert_refused(&file(Dtype::F64, tensors, None), message);
    }
    assert_refused(&file(Dtype::I32, &BARE, None), "'weights' must be F32 or F64, not I32");
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for length in 1..VERSION_1.len() {
        assert_refused(&VERSION_1[..length], if length < 9 { "not a model" } else { "truncated" });
    }
}
