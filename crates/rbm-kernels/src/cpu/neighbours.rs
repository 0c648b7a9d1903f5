//! How many rows of bytes lie near each.

use std::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};
use rbm_core::{Result, filled, gathered};

use super::processor::Cpu;

/// The cells in one vector.
const WIDTH: usize = 64;
/// The rows that one task keeps in the nearest cache while all earlier ones pass by.
const TASK_ROWS: usize = 64;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u8; WIDTH]);

impl Cpu {
    /// For each row, the other rows that differ from it in at most `distance` cells.
    /// `fill(row, cells)` writes them.
    pub fn neighbours(
        &self,
        [rows, columns]: [usize; 2],
        distance: usize,
        mut fill: impl FnMut(usize, &mut [u8]),
    ) -> Result<Vec<u32>> {
        let stride = columns.div_ceil(WIDTH);
        let mut lines = filled(Line([0; WIDTH]), rows, stride)?;
        for (row, lines) in lines.chunks_mut(stride).enumerate() {
            fill(row, &mut bytemuck::cast_slice_mut(lines)[..columns]);
        }
        let counts = gathered(rows, std::iter::repeat_with(AtomicU32::default).take(rows))?;
        let firsts = (0..rows).step_by(TASK_ROWS);
        self.threads.for_each(rows.saturating_mul(lines.len()), firsts, |first| {
            let (end, mut own) = (rows.min(first + TASK_ROWS), [0; TASK_ROWS]);
            dispatch!(self.level, simd => {
                for (other, theirs) in lines[..end * stride].chunks_exact(stride).enumerate() {
                    let (later, mut found) = (first.max(other + 1), 0);
                    let ours = lines[later * stride..end * stride].chunks_exact(stride);
                    for (ours, count) in ours.zip(&mut own[later - first..]) {
                        let is_near = u32::from(are_near(simd, ours, theirs, distance));
                        (*count, found) = (*count + is_near, found + is_near);
                    }
                    if found > 0 {
                        counts[other].fetch_add(found, Ordering::Relaxed);
                    }
                }
            });
            for (count, own) in counts[first..end].iter().zip(own) {
                count.fetch_add(own, Ordering::Relaxed);
            }
        });
        Ok(counts.into_iter().map(AtomicU32::into_inner).collect())
    }
}

#[inline(always)]
fn are_near<S: Simd>(simd: S, ours: &[Line], theirs: &[Line], distance: usize) -> bool {
    let mut differences = 0;
    for (ours, theirs) in ours.iter().zip(theirs) {
        let [ours, theirs] = [u8x64::from_slice(simd, &ours.0), u8x64::from_slice(simd, &theirs.0)];
        differences += ours.simd_eq(theirs).to_bitmask().count_zeros() as usize;
        if differences > distance {
            return false;
        }
    }
    true
}
