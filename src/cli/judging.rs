//! The options that choose cards, and say how strictly the deck is judged before it is put out.

use crate::job::Policy;

#[derive(clap::Args)]
pub(super) struct JudgingArgs {
    /// Put out only the cards of which this is true, such as "cost > 3"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub only: Option<String>,
    /// Turn failed rules and overflowing text into warnings
    #[arg(long)]
    force: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl JudgingArgs {
    pub fn policy(&self) -> Policy {
        Policy {
            is_forced: self.force,
            is_strict: self.strict,
        }
    }
}
