//! How the work on a matrix is cut into tasks. No result depends on the cut.

use std::ops::Range;

/// Some neighbouring rows of some neighbouring tiles.
#[derive(Clone, Debug)]
pub struct Region {
    pub rows: Range<usize>,
    pub tiles: Range<usize>,
}

/// Regions that do not overlap, in order down the rows and then across the tiles.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    down: Cut,
    across: Cut,
    /// The rows that always stay together.
    line: usize,
}

/// A length in nearly equal parts.
#[derive(Clone, Copy, Debug)]
struct Cut {
    length: usize,
    parts: usize,
    /// How many regions follow one another in the same part.
    run: usize,
}

impl Cut {
    #[inline]
    fn part(self, region: usize) -> Range<usize> {
        if self.parts == 1 {
            return 0..self.length;
        }
        let part = region / self.run % self.parts;
        part * self.length / self.parts..(part + 1) * self.length / self.parts
    }
}

impl Grid {
    /// Cuts `lines` single rows into `down` parts, and `tiles` into `across`.
    #[inline]
    pub fn new([lines, down]: [usize; 2], [tiles, across]: [usize; 2]) -> Self {
        let down = Cut { length: lines, parts: down.min(lines), run: 1 };
        Self { down, across: Cut { length: tiles, parts: across, run: down.parts }, line: 1 }
    }

    /// The same grid for a matrix with `rows` rows in each line. Its last line may have fewer.
    #[inline]
    pub fn with_lines_of(self, rows: usize) -> Self {
        Self { line: rows, ..self }
    }

    /// The same regions in the same order, with lines and tiles exchanged.
    #[inline]
    pub fn transposed(self) -> Self {
        Self { down: self.across, across: self.down, line: self.line }
    }

    /// The regions, within a matrix of `rows`.
    #[inline]
    pub fn regions(
        self,
        rows: usize,
    ) -> impl DoubleEndedIterator<Item = Region> + ExactSizeIterator + Send + use<> {
        (0..self.down.parts * self.across.parts).map(move |region| {
            let lines = self.down.part(region);
            let rows = rows.min(lines.start * self.line)..rows.min(lines.end * self.line);
            Region { rows, tiles: self.across.part(region) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Threads write through raw pointers to the regions, which is sound only if none overlap.
    fn assert_each_cell_is_in_one_region(grid: Grid, rows: usize, tiles: usize) {
        let mut owners = vec![vec![0; tiles]; rows];
        for region in grid.regions(rows) {
            for row in &mut owners[region.rows] {
                row[region.tiles.clone()].iter_mut().for_each(|count| *count += 1);
            }
        }
        assert!(owners.concat().iter().all(|&count| count == 1), "{rows} rows in {grid:?}");
    }

    #[test]
    fn the_regions_partition_the_matrix() {
        let cuts = || (1..=9).flat_map(|length| (1..=11).map(move |parts| [length, parts]));
        for (down, across) in cuts().flat_map(|down| cuts().map(move |across| (down, across))) {
            for line in [1, 3] {
                let grid = Grid::new(down, across).with_lines_of(line);
                for (grid, lines, tiles) in
                    [(grid, down[0], across[0]), (grid.transposed(), across[0], down[0])]
                {
                    for lacking in 0..line {
                        assert_each_cell_is_in_one_region(grid, lines * line - lacking, tiles);
                    }
                }
            }
        }
    }
}
