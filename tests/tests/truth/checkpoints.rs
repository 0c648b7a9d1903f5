//! Saving a trainer, and going on.

use std::path::Path;

use rbm::{Dataset, Result, Trainer};
use rbm_tests::{random_data, random_model};
use safetensors::SafeTensors;

use crate::{SAMPLERS, options};

fn steps(trainer: &mut Trainer, count: usize) -> Result<()> {
    (0..count).try_for_each(|_| trainer.step())
}

/// The rows are dense and wide, so that the kernels subtract from sums that they keep.
#[test]
fn five_updates_and_five_more_equal_ten() -> Result<()> {
    let (folder, data) = (tempfile::tempdir()?, random_data(13, 150, 0.8, 0));
    let path = folder.path().join("checkpoint");
    for sampler in SAMPLERS {
        for more in ["updates=10", "momentum=0.5 pt.adapt=on", "optimizer=adam epochs=4 offsets=aa"]
        {
            let hidden = if sampler == "exact" { 4 } else { 70 };
            let settings = format!("sampler={sampler} hidden={hidden} batch-size=5 seed=3 {more}");
            let mut whole = Trainer::new(&data, &options(&settings))?;
            steps(&mut whole, 5)?;
            whole.save(&path)?;
            assert!(rbm::load_model(&path)? == whole.model()?);
            let mut resumed = Trainer::resume(&path, &data, &options("threads=1"))?;
            assert!((resumed.seconds() - whole.seconds()).abs() < 1e-6);
            steps(&mut whole, 5).and(steps(&mut resumed, 5))?;
            assert!(resumed.model()? == whole.model()?, "{settings}");
            assert_eq!(resumed.mixing(), whole.mixing());
        }
    }
    Ok(())
}

/// The rounds after the stop use the modes from before it, and then search from them.
#[test]
fn jumps_go_on_bit_for_bit_at_any_thread_count() -> Result<()> {
    let (folder, data) = (tempfile::tempdir()?, random_data(40, 150, 0.5, 0));
    let path = folder.path().join("checkpoint");
    for more in ["hidden=70", "hidden=9 sampler=pt", "hidden=9 sampler=fpcd", "hidden=9 sampler=tt"]
    {
        let settings = format!("{more} initial-weights=0.5 tt.temperatures=3 jumps.every=1");
        let mut whole = Trainer::new(&data, &options(&format!("{settings} jumps=on threads=3")))?;
        steps(&mut whole, 20)?;
        whole.save(&path)?;
        let mut resumed = Trainer::resume(&path, &data, &options("threads=1"))?;
        steps(&mut whole, 10).and(steps(&mut resumed, 10))?;
        assert!(resumed.model()? == whole.model()?, "{more}");

        let mut plain = Trainer::new(&data, &options(&settings))?;
        steps(&mut plain, 30)?;
        assert!(plain.model()?.weights() != whole.model()?.weights(), "{more}");
    }
    Ok(())
}

#[test]
fn what_cannot_be_resumed_says_why() -> Result<()> {
    let (folder, data) = (tempfile::tempdir()?, random_data(13, 6, 0.5, 0));
    let path = folder.path().join("checkpoint");
    Trainer::new(&data, &options("chains=7"))?.save(&path)?;
    let whole = std::fs::read(&path)?;
    let edited = |old: &str, new: &str| {
        let at = whole.windows(old.len()).position(|bytes| bytes == old.as_bytes()).unwrap();
        [&whole[..at], new.as_bytes(), &whole[at + old.len()..]].concat()
    };
    for (bytes, data, cause) in [
        (whole.clone(), &random_data(13, 6, 0.5, 1), "other data of this size"),
        (whole.clone(), &random_data(12, 6, 0.5, 0), "on 13 rows, but the data has 12"),
        (whole.clone(), &random_data(13, 5, 0.5, 0), "the data has 5 columns"),
        (whole[..whole.len() - 1].to_vec(), &data, "truncated"),
        (rbm::model_to_bytes(&random_model(6, 2, 1.0, 0))?, &data, "not a checkpoint"),
        (edited(r#"\"version\":1"#, r#"\"version\":2"#), &data, "use a newer librbm"),
        (edited("chains.hidden", "chains.hiding"), &data, "'chains.hidden' has 0 values, not 7"),
    ] {
        std::fs::write(&path, bytes)?;
        let message = Trainer::resume(&path, data, &options("")).unwrap_err().to_string();
        assert!(message.contains("checkpoint: ") && message.contains(cause), "{message}");
    }
    Ok(())
}

/// Between them, the files have every kind of tensor.
#[test]
fn version_1_opens_whole() -> Result<()> {
    let (folder, data) = (tempfile::tempdir()?, Dataset::bars_and_stripes(3, &options(""))?);
    for name in ["fpcd-adam", "pt-momentum", "jumps-watch"] {
        let stored = Path::new("fixtures").join(format!("checkpoint-1-{name}.safetensors"));
        let mut trainer = Trainer::resume(&stored, &data, &options(""))?;
        assert_eq!((trainer.updates(), trainer.learning_rate()), (5, 0.05));

        let again = folder.path().join(name);
        trainer.save(&again)?;
        let [old, new] = [std::fs::read(stored)?, std::fs::read(again)?];
        let [old, new] = [&old, &new].map(|bytes| SafeTensors::deserialize(bytes).unwrap());
        assert!(old.len() > 5);
        for (tensor, values) in old.iter() {
            assert_eq!(new.tensor(tensor).unwrap(), values, "{name}: {tensor}");
        }
        trainer.run()?;
        assert_eq!(trainer.updates(), 10);
    }
    Ok(())
}
