//! The arguments that say which deck to read, and how it should look.

use std::path::PathBuf;
use std::sync::Arc;

use super::console::{Console, Failure};
use crate::base::diagnostic::Diagnostics;
use crate::deck::{self, Deck, LoadOptions};
use crate::{api, files};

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

    pub fn load(&self, look: &LookArgs) -> Result<Arc<Deck>, Diagnostics> {
        let options = self.options(look);
        deck::load(
            files::locate(&self.deck, options.root.as_deref())?,
            &options,
        )
        .map(Arc::new)
    }

    pub fn open(&self, look: &LookArgs) -> Result<api::Deck, api::Error> {
        let mut options = api::OpenOptions::default().low_ink(look.low_ink);
        if let Some(root) = &self.root {
            options = options.root(root);
        }
        if let Some(lang) = &look.lang {
            options = options.lang(lang);
        }
        api::Deck::open_with(&self.deck, &options)
    }

    /// Opens a deck to look at, and reports its warnings.
    pub fn open_to_inspect(
        &self,
        look: &LookArgs,
        console: &mut Console,
    ) -> Result<api::Deck, Failure> {
        let deck = self.open(look)?;
        console.report(&deck.inspect()?);
        Ok(deck)
    }
}
