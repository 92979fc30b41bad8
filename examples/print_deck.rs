//! Prints a deck on Letter paper: `cargo run --example print_deck -- glombers`.

use deckpress::{Deck, PdfOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let deck = Deck::open(std::env::args().nth(1).as_deref().unwrap_or("rpsls"))?;
    let pdf = deck.pdf(&PdfOptions::default().paper("letter"))?;
    for warning in &pdf.warnings {
        eprintln!("{warning}");
    }
    std::fs::write("deck.pdf", &pdf.bytes)?;
    println!("deck.pdf: {} on {} pages", deck.name(), pdf.pages);
    Ok(())
}
