//! Rebuilds the package when a file that it embeds changes.

fn main() {
    for folder in ["decks", "templates", "fonts", "src/preview/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
