//! Black-box tests: each runs the real program and judges what comes out.

mod built_in;
mod playtest;
mod playtest_changed;
mod support;
