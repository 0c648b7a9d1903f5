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
    is_tile_by_tile: bool,
    is_transposed: bool,
}

/// A length in nearly equal parts.
#[derive(Clone, Copy, Debug)]
struct Cut {
    length: usize,
    parts: usize,
}

impl Cut {
    #[inline]
    fn part(self, part: usize) -> Range<usize> {
        if self.parts == 1 {
            return 0..self.length;
        }
        part * self.length / self.parts..(part + 1) * self.length / self.parts
    }
}

impl Grid {
    /// Cuts `lines` single rows into `down` parts, and `tiles` into `across`.
    #[inline]
    pub fn new([lines, down]: [usize; 2], [tiles, across]: [usize; 2]) -> Self {
        let (down, across) =
            (Cut { length: lines, parts: down.min(lines) }, Cut { length: tiles, parts: across });
        Self { down, across, line: 1, is_tile_by_tile: false, is_transposed: false }
    }

    /// The same grid for a matrix with `rows` rows in each line. Its last line may have fewer.
    #[inline]
    pub fn with_lines_of(self, rows: usize) -> Self {
        Self { line: rows, ..self }
    }

    /// Each region in turn as its single tiles, so that a quick thread can take some from a slow one.
    #[inline]
    pub fn tile_by_tile(self) -> Self {
        Self { is_tile_by_tile: self.down.parts * self.across.parts > 1, ..self }
    }

    /// The same regions in the same order, with lines and tiles exchanged.
    #[inline]
    pub fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, ..self }
    }

    /// The regions, within a matrix of `rows`.
    #[inline]
    pub fn regions(self, rows: usize) -> impl Iterator<Item = Region> + use<> {
        let Self { down, across, line, .. } = self;
        let per_part = if self.is_tile_by_tile { across.length } else { across.parts };
        (0..down.parts * per_part).map(move |number| {
            let (lines, tiles) = self.lines_and_tiles(number);
            let (lines, tiles) = if self.is_transposed { (tiles, lines) } else { (lines, tiles) };
            Region { rows: rows.min(lines.start * line)..rows.min(lines.end * line), tiles }
        })
    }

    /// Those of the region with this `number`.
    #[inline]
    fn lines_and_tiles(self, number: usize) -> (Range<usize>, Range<usize>) {
        let Self { down, across, .. } = self;
        if !self.is_tile_by_tile {
            return (down.part(number % down.parts), across.part(number / down.parts));
        }
        // The part that has a tile t is the last one that starts before t + 1.
        let tiles = across.part(((number / down.parts + 1) * across.parts - 1) / across.length);
        let within = number - tiles.start * down.parts;
        let tile = tiles.start + within % tiles.len();
        (down.part(within / tiles.len()), tile..tile + 1)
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
            let whole = Grid::new(down, across);
            for (grid, line) in
                [(whole, 1), (whole, 3), (whole.tile_by_tile(), 1), (whole.tile_by_tile(), 3)]
            {
                let grid = grid.with_lines_of(line);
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
