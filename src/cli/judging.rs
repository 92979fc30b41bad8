//! The options that choose cards, and say how strictly the deck is judged before it is put out.

#[derive(clap::Args)]
pub(super) struct JudgingArgs {
    /// Put out only the cards of which this is true, such as "cost > 3"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub only: Option<String>,
    /// Turn failed rules and overflowing text into warnings
    #[arg(long)]
    pub force: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
}
