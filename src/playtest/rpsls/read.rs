//! Reads the faces, who beats whom, and the cards from a deck.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::game::MOST_PLAYERS;
use super::throw::{PlayingCard, Ranking};
use crate::base::diagnostic::{Diagnostic, Diagnostics, some_of};
use crate::base::limits;
use crate::deck::Deck;
use crate::playtest::pack::{FieldReader, Pack, fault, unsuited};

const JOKER: &str = "joker";

#[derive(Deserialize)]
#[serde(expecting = "a table with a `winner` and a `loser`")]
struct Beat {
    winner: String,
    loser: String,
}

pub(crate) struct Rpsls {
    pub(super) faces: Ranking,
    pub(super) pack: Pack<PlayingCard>,
}

impl Rpsls {
    pub fn read(deck: &Deck) -> Result<Self, Diagnostics> {
        let faces = faces(deck)?;
        let pack = Pack::read(deck, 2..=MOST_PLAYERS, |it| card(it, &faces).map(Some))?;
        Ok(Self { faces, pack })
    }
}

fn card(fields: &FieldReader, faces: &Ranking) -> Result<PlayingCard, Diagnostic> {
    let allowed = -limits::PLAYTEST_POINTS..=limits::PLAYTEST_POINTS;
    let face = match fields.text("face")? {
        JOKER => None,
        name => Some(find(&faces.names, name).ok_or_else(|| {
            fault(format!("`{name}` is neither in `[data] faces` nor a joker"))
                .suggest(name, faces.names.iter().map(String::as_str).chain([JOKER]))
        })?),
    };
    Ok(PlayingCard {
        face,
        number: match face {
            Some(_) => fields.whole("number", allowed.clone())?,
            None => 0,
        },
        points: fields.whole("points", allowed)?,
    })
}

fn faces(deck: &Deck) -> Result<Ranking, Diagnostics> {
    let mut names = face_names(deck)?;
    // Hand rounds pick faces by number. In the back's order, a seed deals the same games however
    // the faces are listed.
    if let Ok(seats) = list::<String>(deck, "seats", "") {
        names.sort_by_key(|name| find(&seats, name));
    }
    let example = r#"[{ winner = "paper", loser = "rock" }, …]"#;
    let beats: Vec<Beat> = list(deck, "beats", example)?;
    let count = names.len();
    let mut wins = vec![false; count * count];
    let mut faults = Diagnostics::default();
    let position = |name: &str| {
        find(&names, name).ok_or_else(|| {
            let cause = format!("`[data] beats` names `{name}`, which is not in `faces`");
            unsuited(deck, cause).suggest(name, names.iter().map(String::as_str))
        })
    };
    for Beat { winner, loser } in &beats {
        let mut refuse = |what: String, hint: &str| {
            faults.push(unsuited(deck, format!("`[data] beats` has {what}")).hint(hint))
        };
        match [winner, loser].map(|name| position(name)) {
            [Ok(first), Ok(second)] if first == second => refuse(
                format!("`{winner}` beating itself"),
                "take that line out: equal faces are settled by their numbers",
            ),
            [Ok(first), Ok(second)] if wins[second * count + first] => refuse(
                format!("`{loser}` and `{winner}` beating each other"),
                "keep one of the two lines",
            ),
            [Ok(first), Ok(second)] => wins[first * count + second] = true,
            unknown => faults.extend(unknown.into_iter().filter_map(Result::err)),
        }
    }
    let faces = Ranking { names, wins };
    let undecided: Vec<String> = (0..count)
        .flat_map(|first| (first + 1..count).map(move |second| (first, second)))
        .filter(|&(first, second)| !faces.beats(first, second) && !faces.beats(second, first))
        .map(|(first, second)| format!("{} against {}", faces.names[first], faces.names[second]))
        .collect();
    if !undecided.is_empty() {
        let cause = format!("`[data] beats` does not settle {}", some_of(&undecided, 12));
        faults.push(unsuited(deck, cause).hint("give every pair of faces a winner"));
    }
    faults.is_empty().then_some(faces).ok_or(faults)
}

fn face_names(deck: &Deck) -> Result<Vec<String>, Diagnostic> {
    let names: Vec<String> = list(deck, "faces", r#"["rock", "paper", …]"#)?;
    let (count, most) = (names.len(), limits::PLAYTEST_FACES);
    if !(2..=most).contains(&count) {
        let cause = format!("`[data] faces` must list 2 to {most} faces, not {count}");
        return Err(unsuited(deck, cause));
    }
    for (at, name) in names.iter().enumerate() {
        if name == JOKER {
            let hint = "take it out: a joker beats every face, and is not one of them";
            return Err(unsuited(deck, "`[data] faces` lists `joker`").hint(hint));
        }
        if names[..at].contains(name) {
            let cause = format!("`[data] faces` lists `{name}` twice");
            return Err(unsuited(deck, cause).hint("take one out"));
        }
    }
    Ok(names)
}

fn list<T: DeserializeOwned>(deck: &Deck, key: &str, example: &str) -> Result<Vec<T>, Diagnostic> {
    let read = match deck.data(key) {
        Some(value) => serde_json::from_value(value.to_json())
            .map_err(|error| format!("the referee cannot read `[data] {key}`: {error}")),
        None => Err(format!("the referee needs `[data] {key}`")),
    };
    read.map_err(|cause| unsuited(deck, cause).hint(format!("write it as `{key} = {example}`")))
}

fn find(names: &[String], name: &str) -> Option<usize> {
    names.iter().position(|known| known == name)
}
