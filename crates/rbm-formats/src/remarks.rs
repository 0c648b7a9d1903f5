//! Notes on a data set as a whole, whichever file it came from.

use rbm_data::{Binarize, Cells, DataOptions, Dataset, MISSING};
use rbm_data::{cells_of, copy_codes, gaps_of, note_on_bins, numbers_in};

/// A table with this many columns, and so many times as many as rows, may lie on its side.
const WIDE: [usize; 2] = [1000, 10];

pub(crate) fn on(data: &Dataset, options: &DataOptions) -> Vec<String> {
    let (reading, earlier, rows, columns) =
        (data.reading(), &options.earlier, data.rows(), data.columns());
    let is_first = earlier.units.is_none();
    let binarizes_alike = earlier.gave_binarize && earlier.reading.binarize.is_some();
    let is_transposed =
        reading.layout.as_ref().is_some_and(|it| it.transposed || it.first_index.is_some());
    let may_turn = is_first
        && options.transpose.is_none()
        && !is_transposed
        && reading.image_shape.is_none()
        && reading.alignment.is_none();
    let like = "like the model's training data";
    let notes = [
        match (reading.binarize, options.binarize) {
            (Some(Binarize::Threshold), None) => {
                Some("the grey levels were thresholded at one half; 'binarize' has other choices".into())
            }
            (Some(Binarize::Threshold), _) if binarizes_alike => Some(format!("the data was thresholded at one half, {like}")),
            (Some(Binarize::Sample), _) if binarizes_alike => Some(format!("the data is binarized by sampling, {like}")),
            _ => None,
        },
        (reading.scale.filter(|_| options.scale.is_none())).map(|it| format!("the values were divided by {it}, {like}")),
        (earlier.gave_flip && reading.flip).then(|| format!("the data was flipped, {like}")),
        (may_turn && columns >= WIDE[0].max(WIDE[1] * rows)).then(|| {
            format!("the data has {rows} samples of {columns} units; if its columns are the samples, set 'transpose' to on")
        }),
        note_on_bins(data, options).filter(|note| !data.notes().contains(note)),
        (is_first && rows > 1 && is_constant(data)).then(|| {
            let cause = match reading.binarize {
                Some(_) => "; no value crosses one half, so 'scale' or 'two-valued' may be wanted",
                None => "",
            };
            format!("the data has no variation: every row is the same{cause}")
        }),
    ];
    notes.into_iter().flatten().collect()
}

fn has_constant_codes(data: &Dataset) -> bool {
    let (mut seen, mut codes) = (vec![MISSING; data.columns()], vec![0; data.columns()]);
    (0..data.rows()).all(|row| {
        copy_codes(data, row, &mut codes);
        let mut known = seen.iter_mut().zip(&codes).filter(|it| *it.1 != MISSING);
        known.all(|(seen, &code)| [MISSING, code].contains(&std::mem::replace(seen, code)))
    })
}

fn has_constant_numbers(data: &Dataset) -> bool {
    (0..data.columns()).filter_map(|column| numbers_in(data, column)).all(|cells| {
        let mut known = cells.filter(|cell| !cell.is_nan());
        known.next().is_none_or(|first| known.all(|cell| cell == first))
    })
}

/// Whether no column has two different known cells.
fn is_constant(data: &Dataset) -> bool {
    let bits = match cells_of(data) {
        Cells::Bits(bits) => bits,
        Cells::Codes(_) => return has_constant_codes(data),
        Cells::Numbers(_) => return has_constant_numbers(data) && has_constant_codes(data),
        _ => return false,
    };
    let mut seen = vec![[0_u64; 2]; bits.stride()];
    (0..data.rows()).all(|row| {
        let gaps = gaps_of(data).map(|gaps| gaps.row(row));
        seen.iter_mut().zip(bits.row(row)).enumerate().all(|(at, ([ones, zeros], word))| {
            *ones |= word;
            *zeros |= !word & !gaps.map_or(0, |gaps| gaps[at]);
            *ones & *zeros == 0
        })
    })
}
