//! Formats that are not read, but are known by their first bytes, and the way to convert each.

use rbm_core::{Result, error};

/// The starts of each format, its name, and what to do with it.
const KNOWN: &[(&[&[u8]], &str, &str)] = &[
    (&[b"PAR1"], "Parquet", "convert it with pandas.read_parquet(FILE).to_csv(NEW)"),
    (
        &[b"ARROW1", b"FEA1"],
        "Arrow or Feather",
        "convert it with pandas.read_feather(FILE).to_csv(NEW)",
    ),
    (
        &[
            b"<stata_dta>",
            b"q\x02\x01",
            b"r\x02\x01",
            b"s\x02\x01",
            b"q\x01\x01",
            b"r\x01\x01",
            b"s\x01\x01",
        ],
        "Stata",
        "convert it with 'export delimited', or pandas.read_stata(FILE).to_csv(NEW)",
    ),
    (&[b"$FL2", b"$FL3"], "SPSS", "convert it with pandas.read_spss(FILE).to_csv(NEW)"),
    (
        &[b"\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60", b"HEADER RECORD*******"],
        "SAS",
        "convert it with pandas.read_sas(FILE).to_csv(NEW)",
    ),
    (&[b"X\n\0\0\0", b"RDX2\n", b"RDX3\n"], "R's RDS or RData", "load it in R, and use write.csv"),
    (&[b"\x6c\x1b\x01", b"\x6c\x1b\x00"], "PLINK's .bed", "convert it with plink --recode A"),
    (&[b"BCF\x02"], "BCF", "convert it to VCF with bcftools view"),
    (
        &[b"CLUSTAL W", b"CLUSTAL O", b"CLUSTAL 2", b"CLUSTAL format"],
        "a Clustal alignment",
        "save it as FASTA or Stockholm",
    ),
    (
        &[b"%%MatrixMarket"],
        "Matrix Market",
        "convert it with scipy.io.mmread and scipy.sparse.save_npz",
    ),
    (
        &[b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"],
        "a pickle, as PyTorch and pandas write",
        "load it in Python, and save its arrays with numpy.savez",
    ),
    (&[b"\xd0\xcf\x11\xe0"], "an old or encrypted Excel workbook", "save it as .xlsx or CSV"),
    (
        &[b"SQLite format 3"],
        "an SQLite database",
        "write its table as CSV with sqlite3 -csv -header",
    ),
    (&[b"\xfd7zXZ"], "compressed by xz", "unpack it with unxz"),
    (&[b"\x28\xb5\x2f\xfd"], "compressed by zstd", "unpack it with unzstd"),
    (&[b"7z\xbc\xaf"], "a 7z archive", "unpack it"),
];

/// Refuses a file that starts so, if it is in one of those formats.
pub(crate) fn refuse(head: &[u8]) -> Result<()> {
    let has_at = |at: usize, mark: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let (name, advice) = match KNOWN.iter().find(|it| it.0.iter().any(|mark| has_at(0, mark))) {
        Some(&(_, name, advice)) => (name, advice),
        None if has_at(0, b"BZh") && has_at(4, b"1AY&SY") => {
            ("compressed by bzip2", "unpack it with bunzip2")
        }
        None if has_at(257, b"ustar") => ("a tar archive", "unpack it"),
        None if has_at(30, b"mimetypeapplication/vnd.oasis") => {
            ("an OpenDocument spreadsheet", "save it as .xlsx or CSV")
        }
        None => return Ok(()),
    };
    Err(error!(InvalidData, "the file is {name}, which is not read; {advice}"))
}
