//! Rebuilds the package when a file that it embeds changes.

fn main() {
    for folder in ["decks", "templates", "fonts"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
