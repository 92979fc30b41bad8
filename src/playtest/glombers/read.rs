//! Reads the limbs and the cards from a deck.

use indexmap::IndexSet;

use super::slap::{EXCLAMATION, MOST_PLAYERS, NONE, PlayingCard};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, some_of};
use crate::base::limits::PLAYTEST_VALUE;
use crate::deck::Deck;
use crate::playtest::pack::{FieldReader, Pack, fault, file_of};

pub(crate) struct Glombers {
    pub(super) limbs: Vec<String>,
    pub(super) pack: Pack<PlayingCard>,
    pub(super) warning: Option<Diagnostic>,
}

impl Glombers {
    pub fn read(deck: &Deck) -> Result<Self, Diagnostics> {
        // The symbols met so far, in the deck's order.
        let (mut limbs, mut slaps) = (IndexSet::new(), IndexSet::new());
        let read = |fields: &FieldReader| card(fields, &mut limbs, &mut slaps);
        let pack = Pack::read(deck, 2..=MOST_PLAYERS, read)?;
        let needed = limbs.iter().map(String::as_str).chain([EXCLAMATION]);
        let lacking: Vec<&str> = needed.filter(|&symbol| !slaps.contains(symbol)).collect();
        let warning = (!lacking.is_empty()).then(|| {
            let cause = format!("players have no card to slap for {}", some_of(&lacking, 10));
            Diagnostic::warning(Code::PlaytestSlapCard, cause)
                .at(file_of(deck))
                .hint("add a card with `kind = \"slap\"` and that `symbol`")
        });
        Ok(Self {
            limbs: limbs.into_iter().collect(),
            pack,
            warning: warning.filter(|it| !deck.allows(it)),
        })
    }
}

fn card(
    fields: &FieldReader,
    limbs: &mut IndexSet<String>,
    slaps: &mut IndexSet<String>,
) -> Result<Option<PlayingCard>, Diagnostic> {
    match fields.text("kind")? {
        "limb" => {
            let symbol = fields.text("symbol")?;
            if [NONE, EXCLAMATION].contains(&symbol) {
                let cause = format!("`{symbol}` is the name of an outcome, so no limb can have it");
                return Err(fault(cause).hint("give the limb another `symbol`"));
            }
            Ok(Some(PlayingCard {
                limb: Some(limbs.insert_full(symbol.into()).0),
                value: fields.whole("value", 1..=PLAYTEST_VALUE)?,
            }))
        }
        "modifier" => Ok(Some(PlayingCard {
            limb: None,
            value: fields.whole("value", -PLAYTEST_VALUE..=PLAYTEST_VALUE)?,
        })),
        "slap" => {
            slaps.insert(fields.text("symbol")?.into());
            Ok(None)
        }
        kind => {
            let cause = format!("the referee knows no `kind` called `{kind}`");
            Err(fault(cause).suggest(kind, ["limb", "modifier", "slap"]))
        }
    }
}
