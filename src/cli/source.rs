//! The arguments that say which deck to read, and how it should look.

use std::path::PathBuf;

use super::console::{Console, Failure};
use super::sheet_args::Given;
use crate::api::{Deck, Error, OpenOptions};

#[derive(Clone, Debug, clap::Args)]
pub(super) struct DeckArgs {
    /// A .toml file, a folder that holds deck.toml or card pictures, or a built-in deck's name
    pub deck: PathBuf,
    /// Let the deck read any file under this folder
    #[arg(long, value_name = "DIR", display_order = 901)]
    pub root: Option<PathBuf>,
    /// Change one key of the deck for this run, as in data.hue.rock=#0a7d55; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value, display_order = 900)]
    pub set: Vec<(String, String)>,
}

fn key_and_value(typed: &str) -> Result<(String, String), &'static str> {
    let pair = typed
        .split_once('=')
        .map(|(key, value)| (key.into(), value.into()));
    pair.ok_or("write a key, `=` and a value with no spaces between, as in data.hue.rock=#0a7d55")
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct LookArgs {
    /// The language of the deck's words, such as `es`
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,
    /// Use the deck's ink-saving art
    #[arg(long)]
    pub low_ink: bool,
    /// Scale the cards to fit this size, such as `poker` or `63x88mm`, and fill the rest with bleed
    #[arg(long, value_name = "SIZE")]
    pub size: Option<String>,
}

impl DeckArgs {
    pub fn options(&self, look: &LookArgs) -> OpenOptions {
        let set = |options: OpenOptions, (key, value): &(String, String)| options.set(key, value);
        (self.set.iter().fold(OpenOptions::default(), set))
            .low_ink(look.low_ink)
            .given(self.root.as_ref(), OpenOptions::root)
            .given(look.lang.as_ref(), OpenOptions::lang)
            .given(look.size.as_ref(), OpenOptions::size)
    }

    pub fn open(&self, look: &LookArgs) -> Result<Deck, Error> {
        Deck::open_with(&self.deck, &self.options(look))
    }

    /// Opens a deck to look at, and reports its warnings.
    pub fn open_to_inspect(&self, look: &LookArgs, console: &mut Console) -> Result<Deck, Failure> {
        let deck = self.open(look)?;
        console.report(&deck.inspect()?);
        Ok(deck)
    }
}
