//! A square matrix in colours, whose rows and columns have the same marks.

use std::iter::repeat_n;

use rbm_core::Result;

use super::pictures::{Shades, colour_scale, image};
use super::{INK, document, label, shortened, width_of};
use crate::markup::put;

/// The longest side of the matrix, and of one of its cells.
const SIDE: f64 = 660.0;
const CELL: f64 = 30.0;
/// The most room for a mark.
const MARK: f64 = 170.0;

pub(crate) struct Map<'a> {
    pub description: &'a str,
    pub size: usize,
    /// Row after row.
    pub values: Vec<f32>,
    /// The value that has the darkest colour.
    pub reach: f32,
    /// The places that are marked, each with its text.
    pub marks: Vec<(usize, String)>,
}

impl Map<'_> {
    pub fn svg(&self) -> Result<String> {
        let cell = (SIDE / self.size as f64).min(CELL);
        let widest =
            self.marks.iter().map(|(_, text)| width_of(text) + 1.0).fold(0.0, f64::max).min(MARK);
        let (left, top, side) = (widest.ceil() + 12.0, 8.0, cell * self.size as f64);
        // Short marks stand upright under the matrix, and names are turned.
        let (bottom, is_turned) = (top + side, widest > 30.0);
        let (mut svg, mut turned, mut ticks) = (String::new(), String::new(), String::new());
        // Some viewers blur a picture that they enlarge, so a cell gets several pixels.
        let (times, shades) = ((cell as usize / 2).max(1), Shades::Signed(self.reach));
        let widened = |row: &[f32]| Vec::from_iter(row.iter().flat_map(|&it| repeat_n(it, times)));
        let rows = self.values.chunks(self.size).flat_map(|row| widened(row).repeat(times));
        image(
            &mut svg,
            [left, top, side, side],
            [times * self.size; 2],
            shades,
            &Vec::from_iter(rows),
        )?;
        for (place, text) in &self.marks {
            let (along, text) = (cell * (*place as f64 + 0.5), shortened(text, widest));
            put!(ticks, "M{left},{:.1}h-4M{:.1},{bottom:.1}v4", top + along, left + along);
            label(&mut svg, left - 7.0, top + along + 4.5, "end", &text);
            match is_turned {
                true => label(&mut turned, -bottom - 7.0, left + along + 4.5, "end", &text),
                false => label(&mut svg, left + along, bottom + 18.0, "middle", &text),
            }
        }
        put!(svg, "<g transform='rotate(-90)'>{turned}</g>\n");
        put!(svg, "<path d='{ticks}' fill='none' stroke='{INK}' stroke-width='0.8'/>\n");
        let foot = bottom + if is_turned { widest + 12.0 } else { 26.0 };
        let [right, end] = colour_scale(&mut svg, [left, foot], self.reach)?;
        Ok(document(right.max(left + side + 14.0), end, self.description, &svg))
    }
}
