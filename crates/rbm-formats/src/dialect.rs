//! The ways in which CSV files differ: separators, line ends, titles and the spelling of cells.

/// A spreadsheet runs a cell that starts with one of these.
pub(crate) const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub separator: u8,
    pub line_end: u8,
}

impl Dialect {
    pub fn of(head: &[u8]) -> Self {
        let line_end = if head.contains(&b'\r') && !head.contains(&b'\n') { b'\r' } else { b'\n' };
        // Names may hold any separator, so the first line of numbers decides if there is one.
        let is_numbers = |line: &&[u8]| {
            line.iter().any(u8::is_ascii_digit) && !line.iter().any(u8::is_ascii_alphabetic)
        };
        let line = head.split(|&byte| byte == line_end).find(is_numbers).unwrap_or(head);
        // Beside one of these, a comma is a decimal comma.
        let separator = b";\t".iter().find(|byte| line.trim_ascii().contains(byte));
        Self { separator: *separator.unwrap_or(&b','), line_end }
    }

    /// The lines above the table: comments, and titles, which are one cell of text above a row of
    /// several.
    pub fn preamble(self, head: &[u8]) -> &[u8] {
        let is_padding = |byte: &u8| *byte == self.separator || byte.is_ascii_whitespace();
        let (mut skipped, mut seen) = (0, 0);
        for whole_line in head.split_inclusive(|&byte| byte == self.line_end) {
            let line = whole_line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole_line);
            let line =
                &line[..line.iter().rposition(|byte| !is_padding(byte)).map_or(0, |at| at + 1)];
            if line.is_empty() || line == b"#" || line.starts_with(b"# ") {
                // Below a line that may be the header of one column, it must wait for the verdict.
                skipped += if skipped == seen { whole_line.len() } else { 0 };
            } else if line.contains(&self.separator) {
                return &head[..seen];
            } else if self.number(line).is_some() || !line.iter().any(u8::is_ascii_alphabetic) {
                break;
            }
            seen += whole_line.len();
        }
        &head[..skipped]
    }

    #[inline]
    pub fn number(self, cell: &[u8]) -> Option<f64> {
        match cell {
            &[digit @ (b'0' | b'1')] => Some(f64::from(digit - b'0')),
            _ => self.spelt_out_number(cell),
        }
    }

    fn spelt_out_number(self, cell: &[u8]) -> Option<f64> {
        let text = unquoted(str::from_utf8(cell).ok()?.trim());
        text.parse().ok().or_else(|| match text.to_ascii_lowercase().as_str() {
            "false" => Some(0.0),
            "true" => Some(1.0),
            text if self.separator != b',' => text.replace(',', ".").parse().ok(),
            _ => None,
        })
    }
}

/// A header cell as a name, without the apostrophe that keeps a spreadsheet from running it.
pub(crate) fn name(cell: &[u8]) -> String {
    let text = String::from_utf8_lossy(cell);
    let text = unquoted(text.trim());
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text).into()
}

/// The parser leaves the quotes on a cell that follows a space.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}
