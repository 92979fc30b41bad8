//! The options that choose cards, and say how strictly the deck is judged before it is put out.

use std::io::{self, Read};
use std::path::PathBuf;

use crate::api::{Code, Error};

pub(super) const CHOOSING: &str = "Some of the cards";
/// Far more than a list may hold, which the library then says.
const MOST_PIPED_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub(super) struct JudgingArgs {
    /// Put out only the cards of which this is true, such as "cost > 3"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help_heading = CHOOSING)]
    pub only: Option<String>,
    /// Put out the cards that a decklist names, in lines such as "3 Ember Warden"; - is standard input
    #[arg(long, value_name = "FILE", help_heading = CHOOSING)]
    pub list: Option<PathBuf>,
    /// Turn failed rules, overflowing text, and missing pictures and fonts into warnings
    #[arg(long, help_heading = "Checks")]
    pub force: bool,
    /// Fail on warnings too
    #[arg(long, help_heading = "Checks")]
    pub strict: bool,
}

impl JudgingArgs {
    /// Gives options the decklist, if there is one, through their method for a file or for bytes.
    pub fn add_list<O>(
        &self,
        options: O,
        file: fn(O, PathBuf) -> O,
        bytes: fn(O, &str, &[u8]) -> O,
    ) -> Result<O, Error> {
        match &self.list {
            None => Ok(options),
            Some(path) if path.as_os_str() != "-" => Ok(file(options, path.clone())),
            Some(_) => {
                let mut list = Vec::new();
                let read = io::stdin().take(MOST_PIPED_BYTES).read_to_end(&mut list);
                read.map_err(|error| {
                    let cause = format!("cannot read standard input: {error}");
                    Error::new(Code::FileUnreadable, cause, "give `--list` a file")
                })?;
                Ok(bytes(options, "standard input", &list))
            }
        }
    }
}
