//! Telling a table's rows from the comments, blank rows and footnotes among them.

use rbm_core::{Result, reserve};
use rbm_data::FileOptions;

use super::body::Body;
use super::records::Record;
use super::tally::{Line, Tally};

pub(super) struct Sieve<'a> {
    pub body: Body,
    pub file: &'a FileOptions,
    pub tally: &'a mut Tally,
}

impl Sieve<'_> {
    /// Hands each row to `keep`: of the `first` records, and then of those that `next` gives.
    pub fn run(
        self,
        first: Vec<Record>,
        next: &mut dyn FnMut(&mut Record) -> Result<bool>,
        mut keep: impl FnMut(&Record) -> Result<()>,
    ) -> Result<()> {
        let Self { body, file, tally } = self;
        // Those since the last row, which are footnotes unless another follows.
        let mut held: Vec<Record> = Vec::new();
        let (mut first, mut record, mut lone) = (first.into_iter(), Record::default(), None);
        while first.next().map(|it| record = it).is_some() || next(&mut record)? {
            let is_blank = !record.is_marked && record.filled() == 0;
            if is_blank && record.width() <= 1 && body.columns.len() > 1 {
                continue;
            } else if is_blank && file.keep_blank_rows != Some(true) {
                tally.add(Line::Blank, record.line);
            } else if record.is_marked
                && (file.comments == Some(true) || !body.is_marked_row(&record))
            {
                tally.add(Line::Comment, record.line);
            } else if record.is_marked && !body.has_labels_first() {
                tally.add(Line::RowLikeComment, record.line);
            } else if body.may_be_footnote(&record) || is_blank && !held.is_empty() {
                reserve(&mut held, 1, 1)?;
                held.push(record.clone());
            } else {
                if std::mem::take(&mut record.is_marked) {
                    tally.add(Line::MarkedRow, record.line);
                }
                held.drain(..).try_for_each(|row| keep(&row))?;
                keep(&record)?;
                lone = body.is_lone(&record).then_some(record.line);
            }
        }
        held.iter().for_each(|footnote| tally.add(Line::Footnote, footnote.line));
        lone.into_iter().for_each(|line| tally.add(Line::LoneRow, line));
        Ok(())
    }
}
