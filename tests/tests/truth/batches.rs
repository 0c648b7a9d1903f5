//! However the rows are cut into batches, each counts as it should.

use rbm::{Dataset, Layer, Result, Trainer};
use rbm_tests::{assert_all_close, random_data, rows_of};

use crate::poster::Centered;
use crate::{SAMPLERS, dataset, options, stepped};

#[test]
fn a_short_last_batch_and_an_oversized_one_are_averaged_over_their_own_rows() -> Result<()> {
    let data = random_data(13, 5, 0.4, 0);
    for size in [10, 1000] {
        let (mut poster, start) = Centered::random([5, 3], 1.0, "dd", 0);
        for batch in rows_of(&data).chunks(size).cycle().take(4) {
            poster.step(batch, "dd", 0.1, 0.5);
        }
        let settings =
            format!("sampler=exact shuffle=off sliding=0.1 learning-rate=0.5 batch-size={size}");
        poster.assert_is(&stepped(&start, &data, &settings, 4)?, 3e-6, &settings);
    }
    Ok(())
}

/// With no averaging, μ is the mean of the last batch, which names its one-hot rows.
#[test]
fn every_shuffled_epoch_uses_each_row_once() -> Result<()> {
    let data = Dataset::shifting_bar(13, 1, &options(""))?;
    for sampler in SAMPLERS {
        let settings = format!("sampler={sampler} hidden=3 batch-size=10 sliding=1");
        let mut trainer = Trainer::new(&data, &options(&settings))?;
        for _ in 0..3 {
            let mut uses = [0.0; 13];
            for rows in [10.0, 3.0] {
                trainer.step()?;
                let mu = trainer.model()?.offset(Layer::Visible);
                uses.iter_mut().zip(mu).for_each(|(uses, mean)| *uses += rows * mean);
            }
            assert_all_close(&uses, &[1.0; 13], 1e-5, sampler);
        }
    }
    Ok(())
}

#[test]
fn the_callers_own_batches_equal_an_unshuffled_epoch() -> Result<()> {
    let data = random_data(23, 20, 0.3, 0);
    for sampler in SAMPLERS {
        let settings =
            options(&format!("sampler={sampler} hidden=5 batch-size=10 shuffle=off epochs=1"));
        let mut trainer = Trainer::new(&data, &settings)?;
        rows_of(&data).chunks(10).try_for_each(|batch| trainer.step_with(&dataset(batch)))?;
        assert!(trainer.model()? == rbm::train(&data, &settings)?, "{sampler}");
    }
    Ok(())
}
