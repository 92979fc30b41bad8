//! A deck file that extends another. Lines that start with `#set ` are keys set for the run.

#![no_main]

libfuzzer_sys::fuzz_target!(|own: &[u8]| {
    let text = String::from_utf8_lossy(own);
    let keys = (text.lines()).filter_map(|line| line.strip_prefix("#set ")?.split_once('='));
    deckpress_fuzz::print_changed(own, keys);
});
