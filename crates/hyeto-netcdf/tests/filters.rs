//! Arrays that HDF5's own filters have compressed are read back.
//!
//! `filters.h5` was written by h5py with hdf5plugin. Each of its arrays is one chunk that holds
//! [`truth`] in 16 bits, and is named for its filter.

use hyeto_base::{Error, Source};
use hyeto_netcdf::hdf5::Node;

/// Gives numbers that have long runs, and a part that recurs far from where it first was.
fn truth() -> Vec<f64> {
    let number = |index: u32| match index % 10_000 {
        within @ ..100 => within * within % 1009,
        _ => index / 3000,
    };
    (0..12_000).map(number).map(f64::from).collect()
}

fn read(name: &str) -> Result<Vec<f64>, Error> {
    let file = Source::bytes("filters.h5", *include_bytes!("filters.h5"));
    let array = Node::open(&file)?.child(name).unwrap();
    array.values(|value| value)
}

#[test]
fn each_usual_filter_is_undone() {
    let alone = ["lzf", "zstd", "lz4", "bzip2", "szip"];
    let in_blosc = ["blosclz", "blosc_lz4_bits", "blosc_zlib", "blosc_zstd"];
    for name in alone.into_iter().chain(in_blosc) {
        assert!(read(name).unwrap() == truth(), "{name}");
    }
}

#[test]
fn another_filter_is_named_with_a_command_that_repacks_the_file() {
    for (name, filter) in [
        ("bitshuffle", "Bitshuffle"),
        ("blosc_snappy", "Blosc with Snappy"),
    ] {
        let error = read(name).unwrap_err();
        assert_eq!(error.cause().value("filter"), Some(filter));
        assert!(error.to_string().contains("h5repack -f GZIP=4"), "{error}");
    }
}
