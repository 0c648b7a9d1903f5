//! The sound files that are damaged: those in the repository, and some that librbm writes.

use std::collections::BTreeMap;
use std::path::Path;

use rbm::{Dataset, Stack, Trainer};
use rbm_tests::{options, random_model};

/// A file in one of these is a seed, and its ending is its format.
const FOLDERS: [&str; 3] = ["tests/fuzz/seeds", "tests/files/fixtures", "tests/truth/files"];
/// What those folders hold beside seeds, and the fixtures of millions of cells.
const LEFT_OUT: [&str; 4] = [".py", ".json", "unwritten.h5", "unwritten-gaps.h5"];

pub struct Seed {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The arrays to ask for, where the file has several.
    pub arrays: Vec<String>,
}

/// The rows that the checkpoints were trained on.
pub fn training_rows() -> Dataset {
    rbm::read_data("bars-and-stripes:2", &options("")).unwrap()
}

fn write_ours(folder: &Path) -> rbm::Result<()> {
    let at = |name: &str| folder.join(name);
    std::fs::write(at("named.csv"), "id,a,b,n\nann,yes,NA,2\nbob,no,yes,1\n")?;
    let named = rbm::read_data(at("named.csv"), &options("weight-column=n"))?;
    for ending in ["npy", "npz", "mat", "h5", "csv.gz", "npy.gz", "npz.gz", "mat.gz", "h5.gz"] {
        rbm::save_data(&named, at(&format!("rows.{ending}")))?;
    }
    std::fs::write(at("rows.dataset"), rbm::data_to_bytes(&named)?)?;
    let numbers = [0.5, 0.0, 1.0, 2.5, f64::NAN, 0.0, -4.0, 7.5, 1.0];
    let numbers = Dataset::from_values(&numbers, 3, &options("real=1 binned=2"))?;
    std::fs::write(at("numbers.dataset"), rbm::data_to_bytes(&numbers)?)?;
    let images = [0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 9, 200, 255, 128, 0, 0, 77];
    std::fs::write(at("images.idx"), images)?;

    let model = rbm::train(&named, &options("hidden=2 updates=3 threads=1"))?;
    for name in ["model.safetensors", "model.npz", "model.mat"] {
        rbm::export_model(&model, at(name), &options(""))?;
    }
    rbm::save_stack(
        &Stack::new(vec![model, random_model(2, 3, 1.0, 0)])?,
        at("stack.safetensors"),
    )?;
    for sampler in ["pt", "fpcd"] {
        let settings = format!("hidden=2 updates=9 threads=1 sampler={sampler} optimizer=adam");
        let mut trainer = Trainer::new(&training_rows(), &options(&settings))?;
        trainer.step()?;
        trainer.save(at(&format!("{sampler}.checkpoint")))?;
    }
    Ok(())
}

/// The names that a refusal offers for the option `array`.
fn arrays_of(path: &Path) -> Vec<String> {
    let message = rbm::read_data(path, &options("")).err().map(|error| error.to_string());
    let list =
        message.as_deref().and_then(|it| it.split_once("the file's arrays: ")).unwrap_or_default();
    list.1.split('"').skip(1).step_by(2).map(String::from).collect()
}

/// All seeds by their format. librbm's own are written into `scratch`.
pub fn by_format(scratch: &Path) -> BTreeMap<String, Vec<Seed>> {
    write_ours(scratch).unwrap();
    let folders = FOLDERS.map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let mut formats = BTreeMap::<_, Vec<_>>::new();
    for folder in folders.iter().map(AsRef::as_ref).chain([scratch]) {
        let mut paths: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap().to_string_lossy().into_owned();
            if path.is_file() && !LEFT_OUT.iter().any(|ending| name.ends_with(ending)) {
                let format = name.rsplit('.').next().unwrap().to_owned();
                let (bytes, arrays) = (std::fs::read(&path).unwrap(), arrays_of(&path));
                formats.entry(format).or_default().push(Seed { name, bytes, arrays });
            }
        }
    }
    formats
}
