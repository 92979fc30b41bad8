//! The deckpress command.

fn main() {}
