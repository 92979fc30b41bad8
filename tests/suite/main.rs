//! Black-box tests: each runs the real program and judges what comes out.

mod built_in;
mod deck_file;
mod fixtures;
mod playtest;
mod playtest_changed;
mod spreadsheets;
mod support;
mod workbooks;
