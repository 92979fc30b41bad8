//! Black-box tests: each runs the real program and judges what comes out.

mod built_in;
mod calibrate;
mod cut_files;
mod deck_file;
mod fixtures;
mod playtest;
mod playtest_changed;
mod press;
mod scan;
mod sheets;
mod spreadsheets;
mod support;
mod target_deck;
mod workbooks;
