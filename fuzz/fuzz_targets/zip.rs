//! The web site's zip reader. What it lets through is inside the limits and the top, and zips again.

#![no_main]

#[path = "../../web/src/archive.rs"]
mod archive;

use archive::{Limits, Refused, pack, unpack};

const LIMITS: Limits = Limits {
    files: 20,
    bytes: 1 << 16,
};

libfuzzer_sys::fuzz_target!(|zip: &[u8]| {
    let files = match unpack(zip, LIMITS) {
        Ok(files) => files,
        Err(Refused(why, _name)) => return assert!(!why.is_empty()),
    };
    assert!(files.len() <= LIMITS.files);
    assert!(files.values().map(|it| it.len() as u64).sum::<u64>() <= LIMITS.bytes);
    for path in files.keys() {
        let mut parts = path.split('/');
        assert!(parts.all(|it| !matches!(it, "" | "." | "..") && !it.contains('\\')));
    }
    let again = pack(files.clone()).expect("these files can be zipped");
    assert_eq!(unpack(&again, LIMITS).expect("our zip can be read"), files);
});
