//! Every epoch uses every row once.

use rbm_data::{Batch, Batches, DataOptions, Dataset};
use rbm_kernels::{Key, Purpose};
use rbm_options::Options;

fn epoch(batches: &mut Batches, number: u64) -> Vec<usize> {
    let updates = number * batches.per_epoch()..(number + 1) * batches.per_epoch();
    updates.flat_map(|update| batches.rows(update).to_vec()).collect()
}

#[test]
fn a_short_last_batch_and_an_oversized_one_lose_no_row() {
    for (size, per_epoch) in [(1, 13), (10, 2), (13, 1), (usize::MAX, 1)] {
        let mut batches = Batches::new(13, size, Some(0)).unwrap();
        assert_eq!(batches.per_epoch(), per_epoch);
        for number in 0..3 {
            let mut rows = epoch(&mut batches, number);
            rows.sort_unstable();
            assert_eq!(rows, Vec::from_iter(0..13));
        }
    }
}

#[test]
fn the_order_depends_on_the_seed_and_the_epoch_alone() {
    let batches = |seed| Batches::new(100, 7, seed).unwrap();
    let mut from_the_start = batches(Some(1));
    let [first, second] = [0, 1].map(|number| epoch(&mut from_the_start, number));
    assert_ne!(first, second);
    assert_eq!(epoch(&mut batches(Some(1)), 1), second);
    assert_ne!(epoch(&mut batches(Some(2)), 1), second);
    assert_eq!(epoch(&mut batches(None), 1), Vec::from_iter(0..100));
}

#[test]
fn a_batch_holds_the_rows_asked_for() {
    let key = Key::new(0, Purpose::Binarization);
    let mut options = DataOptions::default();
    let mut batch = Batch::default();

    options.set("binarize", "none").unwrap();
    let fractions = Dataset::from_values(&[0.25, 1.0, 0.5, 0.0], 2, &options).unwrap();
    batch.gather(&fractions, [1, 0].into_iter(), key, &rbm_kernels::Threads::new(Some(1))).unwrap();
    assert_eq!(batch.probabilities, [0.5, 0.0, 0.25, 1.0]);

    let wider_than_a_word = Dataset::shifting_bar(70, 1, &options).unwrap();
    batch
        .gather(&wider_than_a_word, [69, 3].into_iter(), key, &rbm_kernels::Threads::new(Some(1)))
        .unwrap();
    assert_eq!([0, 1].map(|row| Vec::from_iter(batch.states.bits().ones(row))), [[69], [3]]);
    assert!(batch.probabilities.is_empty());
}
