//! Black-box tests: each runs the real program and judges what comes out.

mod built_in;
mod calibrate;
mod chromium;
mod cut_files;
mod deck_file;
mod fixtures;
mod new;
mod parts;
mod playtest;
mod playtest_changed;
mod press;
mod preview;
mod preview_browser;
mod scan;
mod served;
mod sheets;
mod spreadsheets;
mod support;
mod target_deck;
mod tutorial;
mod workbooks;
