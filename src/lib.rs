//! Turns a card deck into print-and-play sheets.
