//! The toy data sets of the centering and convergence papers.

use rbm_core::{Result, ensure, error};
use rbm_kernels::BitMatrix;

use crate::dataset::Cells;
use crate::{
    DataOptions, Dataset, Reading, from_cells, refuse_file_options, refuse_options, shaped,
};

/// The most cells of a synthetic data set: 512 MB of bits.
const MAX_CELLS: f64 = (1u64 << 32) as f64;

impl Dataset {
    /// Every `side`×`side` picture whose rows, or whose columns, are each all on or all off.
    ///
    /// There are 2 × 2^`side` rows: the two uniform pictures come twice.
    pub fn bars_and_stripes(side: usize, options: &DataOptions) -> Result<Self> {
        let size = [2.0 * (side as f64).exp2(), (side as f64).powi(2)];
        let data = generate("bars-and-stripes", side, size, options, |row, column| {
            let line = if row >> side == 0 { column / side } else { column % side };
            row >> line & 1 == 1
        });
        data?.with_image_shape(side, side)
    }

    /// A bar of `length` ones at each of the `width` places on a ring.
    pub fn shifting_bar(width: usize, length: usize, options: &DataOptions) -> Result<Self> {
        ensure!(
            width == 0 || (1..=width).contains(&length),
            InvalidOption,
            "a shifting bar on {width} units must have a length from 1 to {width}, not {length}"
        );
        generate("shifting-bar", width, [width as f64; 2], options, |row, column| {
            (column + width - row) % width < length
        })
    }

    /// Every pattern of `width` bits, then its copy rotated left, not at all or right, then three
    /// units that say which. There are 3 × 2^`width` rows.
    pub fn shifter(width: usize, options: &DataOptions) -> Result<Self> {
        let size = [3.0 * (width as f64).exp2(), 2.0 * width as f64 + 3.0];
        generate("shifter", width, size, options, |row, column| {
            let (pattern, shift) = (row / 3, row % 3);
            match column / width {
                0 => pattern >> column & 1 == 1,
                1 => pattern >> ((column + 1 - shift) % width) & 1 == 1,
                _ => column - 2 * width == shift,
            }
        })
    }
}

/// The sizes come as f64 so that absurd ones cannot overflow before they are refused.
fn generate(
    name: &str,
    size: usize,
    [rows, columns]: [f64; 2],
    options: &DataOptions,
    bit: impl Fn(usize, usize) -> bool,
) -> Result<Dataset> {
    refuse_file_options(options, name)?;
    refuse_options(options, &["categorical", "reweight"], name)?;
    ensure!(size > 0, InvalidOption, "{name} needs a size of at least 1");
    ensure!(rows * columns <= MAX_CELLS, TooLarge, "{name}:{size} is past the limit of 2^32 cells");
    let flip = options.flip == Some(true);
    let bits = BitMatrix::from_fn(rows as usize, columns as usize, |r, c| bit(r, c) != flip)?;
    let reading = Reading { flip, ..Reading::default() };
    shaped(from_cells(bits.columns(), Cells::Bits(bits), reading)?, options.image_shape)
}

/// The data set called `bars-and-stripes[:SIDE]`, `shifting-bar[:WIDTH[:LENGTH]]` or
/// `shifter[:WIDTH]`, or `None` if `name` is none of these.
pub fn built_in(name: &str, options: &DataOptions) -> Option<Result<Dataset>> {
    let mut parts = name.split(':');
    let family = parts.next()?;
    let sizes: Result<Vec<usize>, _> = parts.map(str::parse).collect();
    let usage = |form| Err(error!(InvalidOption, "'{name}' must have the form {family}{form}"));
    Some(match (family, sizes.as_deref()) {
        ("bars-and-stripes", Ok([])) => Dataset::bars_and_stripes(4, options),
        ("bars-and-stripes", Ok(&[side])) => Dataset::bars_and_stripes(side, options),
        ("bars-and-stripes", _) => usage(":SIDE"),
        ("shifting-bar", Ok([])) => Dataset::shifting_bar(9, 1, options),
        ("shifting-bar", Ok(&[width])) => Dataset::shifting_bar(width, 1, options),
        ("shifting-bar", Ok(&[width, length])) => Dataset::shifting_bar(width, length, options),
        ("shifting-bar", _) => usage(":WIDTH[:LENGTH]"),
        ("shifter", Ok([])) => Dataset::shifter(8, options),
        ("shifter", Ok(&[width])) => Dataset::shifter(width, options),
        ("shifter", _) => usage(":WIDTH"),
        _ => return None,
    })
}
