//! The arguments that say which deck to read, and how it should look.

use std::path::PathBuf;

use super::console::{Console, Failure};
use crate::base::diagnostic::{Diagnostics, Severity};
use crate::deck::{self, Deck, LoadOptions};
use crate::{files, rules};

#[derive(Clone, Debug, clap::Args)]
pub(super) struct DeckArgs {
    /// A .toml file, a folder that holds deck.toml or card pictures, or a built-in deck's name
    pub deck: PathBuf,
    /// Let the deck read any file under this folder
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct LookArgs {
    /// The language of the deck's words, such as `es`
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,
    /// Use the deck's ink-saving art
    #[arg(long)]
    pub low_ink: bool,
}

impl DeckArgs {
    pub fn options(&self, look: &LookArgs) -> LoadOptions {
        LoadOptions {
            root: self.root.clone(),
            lang: look.lang.clone(),
            low_ink: look.low_ink,
        }
    }

    pub fn load(&self, look: &LookArgs) -> Result<Deck, Diagnostics> {
        let options = self.options(look);
        deck::load(
            files::locate(&self.deck, options.root.as_deref())?,
            &options,
        )
    }

    /// Loads a deck to look at. Failed rules only warn, because looking is how they get mended.
    pub fn load_to_inspect(&self, look: &LookArgs, console: &mut Console) -> Result<Deck, Failure> {
        let deck = self.load(look)?;
        let mut found = deck.warnings.clone();
        found.extend(rules::check(&deck).diagnostics.into_iter().map(|fault| {
            if fault.kind().is_failed_rule() {
                fault.with_severity(Severity::Warning)
            } else {
                fault
            }
        }));
        if found.iter().any(|fault| fault.is_error()) {
            return Err(Failure::Deck(found));
        }
        console.report(&found);
        Ok(deck)
    }
}
