//! What a failure of hdf5-pure means: a part of HDF5 that it lacks, or damage.

use hdf5_pure::FormatError;
use rbm_core::{Error, error};

pub(super) fn failed(error: hdf5_pure::Error) -> Error {
    use hdf5_pure::Error::{FileMarkedInUse, Format};
    let feature = match &error {
        Format(FormatError::UnsupportedFilter(number)) => filter_name(*number),
        Format(FormatError::UnsupportedVirtualLayout) => "a virtual data set".into(),
        Format(FormatError::UnsupportedExternalStorage) => "storage in other files".into(),
        Format(FormatError::InvalidLayoutVersion(1 | 2)) => "the layout of HDF5 1.4".into(),
        Format(FormatError::InvalidLayoutVersion(5)) => {
            "HDF5 2.0's compression along several unlimited axes".into()
        }
        Format(
            FormatError::UnsupportedFloatingPointLayout { .. }
            | FormatError::UnsupportedVaxByteOrder
            | FormatError::NumericElementTooWide { .. }
            | FormatError::UnsupportedComplexForm { .. }
            | FormatError::UnsupportedCompoundV1Permutation(_)
            | FormatError::UnsupportedFilteredHeapObject
            | FormatError::UnsupportedMessage(_)
            | FormatError::UnsupportedSohmReference
            | FormatError::UnsupportedVersion(_),
        ) => format!("a feature ({error})"),
        Format(FormatError::ExternalLinkUnsupported { filename, object_path, .. }) => {
            return error!(
                InvalidData,
                "it is a link to {object_path:?} in {filename:?}; give that"
            );
        }
        Format(FormatError::DanglingSoftLink { target, .. }) => {
            return error!(InvalidData, "it is a link to {target:?}, which the file does not have");
        }
        Format(FormatError::AllocationFailed { .. }) => return error!(TooLarge, "{error}"),
        FileMarkedInUse(_) => {
            return error!(
                InvalidData,
                "the HDF5 file is open for writing, or its writer never closed it; close it, or \
                 run 'h5clear -s' on it"
            );
        }
        _ => return error!(InvalidData, "the HDF5 file is truncated or damaged: {error}"),
    };
    unreadable(&feature)
}

pub(super) fn unreadable(feature: &str) -> Error {
    error!(
        InvalidData,
        "the HDF5 file uses {feature}, which librbm cannot read; save the array again, plain or \
         with gzip"
    )
}

/// The numbers are those that The HDF Group has registered.
pub(super) fn filter_name(number: u16) -> String {
    let name = match number {
        4 => "szip",
        5 => "n-bit",
        305 => "LZO",
        307 => "bzip2",
        32001 => "Blosc",
        32004 => "LZ4",
        32008 => "bitshuffle",
        32013 => "ZFP",
        32015 => "Zstandard",
        32026 => "Blosc2",
        _ => return format!("the filter numbered {number}"),
    };
    format!("the filter {name}")
}
