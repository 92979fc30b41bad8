//! `deckpress playtest`

use serde_json::json;

use super::console::{Console, Failure, Outcome};
use super::source::{DeckArgs, LookArgs};
use super::text_table;
use crate::api::referee::{Census, Estimate, Model, Ruling, Setup, Summary, Transcript};
use crate::api::wording::{counted, printable};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  deckpress playtest glombers --table eyes-10,eyes-2,plus-2
  deckpress playtest glombers --players 4 --exhaustive
  deckpress playtest rpsls --players 3 --games 100000 --seed 7
  deckpress playtest rpsls --target 500 --moves")]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// How many play [default: 2, or one for each card of --table]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Judge one table: each player's card, bottom card first
    #[arg(long, value_name = "ID,ID,…", conflicts_with_all = ["exhaustive", "games", "seed", "moves", "model", "mistakes"])]
    table: Option<String>,
    /// With --table, the sum to make, counting the modifiers on the table too; without, the points that win a match
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    target: Option<i64>,
    /// Count the outcomes of every possible first table
    #[arg(long, conflicts_with_all = ["target", "games", "seed", "moves", "model", "mistakes"])]
    exhaustive: bool,
    /// How many games to simulate
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed plays the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Show the seed's first game, move by move
    #[arg(long, conflicts_with = "games")]
    moves: bool,
    /// Which card a player plays, in a game with hands [default: random]
    #[arg(long)]
    model: Option<Model>,
    /// How often players slap wrongly, or claim a match too soon [default: 5]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    mistakes: Option<f64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let deck = args.deck.open_to_inspect(&LookArgs::default(), console)?;
    let referee = deck.referee()?;
    console.report(referee.warnings());
    let players = args.players.unwrap_or(2);
    let setup = Setup::default()
        .players(players)
        .seed(args.seed)
        .target(args.target)
        .model(args.model)
        .mistakes(args.mistakes);
    let title = format!("{}, {players} players", deck.name());
    let (json, lines) = if let Some(table) = table(&args)? {
        let found = referee.judge(&table, args.target)?;
        (json!(found), ruling(found))
    } else if args.exhaustive {
        let found = referee.census(players)?;
        (json!(found), census(&title, found))
    } else if args.moves {
        let found = referee.narrate(&setup)?;
        (json!(found), transcript(&title, found))
    } else {
        let found = referee.simulate(&setup, args.games)?;
        (json!(found), summary(&title, found))
    };
    if args.json {
        console.json(&json)
    } else {
        console.say(printable(&lines.join("\n")))
    }
}

fn table(args: &Args) -> Result<Option<Vec<&str>>, Failure> {
    let Some(table) = &args.table else {
        return Ok(None);
    };
    let mut ids: Vec<&str> = table.split(',').map(str::trim).collect();
    ids.retain(|id| !id.is_empty());
    match args.players {
        Some(players) if players != ids.len() => {
            let cards = counted(ids.len(), "card");
            let cause = format!("`--players` is {players}, but the table has {cards}");
            let hint = "give one card for each player, or leave out `--players`";
            Err(Failure::usage(cause, hint))
        }
        _ => Ok(Some(ids)),
    }
}

fn percentage(typed: &str) -> Result<f64, &'static str> {
    let number = typed.trim_end_matches('%').trim().replace(',', ".").parse();
    let allowed = number.ok().filter(|number| (0.0..=100.0).contains(number));
    allowed.ok_or("give a percentage from 0 to 100")
}

fn ruling(ruling: Ruling) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", ruling.table.join(", "), ruling.outcome)];
    lines.extend(ruling.reasons.iter().map(|reason| format!("  {reason}")));
    lines
}

fn census(title: &str, census: Census) -> Vec<String> {
    let rows = census.outcomes.into_iter().map(|(outcome, count)| {
        let share = format!("{:.2}%", 100.0 * count as f64 / census.tables as f64);
        [outcome, count.to_string(), share]
    });
    vec![
        format!("{title}: {}", counted(census.tables, "first table")),
        columns(["outcome", "tables", "share"], rows),
    ]
}

/// What was played and how, and a blank line.
fn heading(title: &str, played: &str, seed: u64, models: &[String]) -> Vec<String> {
    let mut lines = vec![format!("{title}: {played} from seed {seed}")];
    lines.extend(models.iter().map(|model| format!("  {model}")));
    lines.push(String::new());
    lines
}

fn transcript(title: &str, transcript: Transcript) -> Vec<String> {
    let mut lines = heading(title, "the first game", transcript.seed, &transcript.models);
    lines.extend(transcript.moves.into_iter().map(|step| step.words));
    lines
}

fn summary(title: &str, summary: Summary) -> Vec<String> {
    let played = counted(summary.games, "game");
    let mut lines = heading(title, &played, summary.seed, &summary.models);
    let (length, unit) = (&summary.length, summary.length.unit);
    lines.push(if length.shortest == length.longest {
        format!("Every game lasted {}.", counted(length.longest, unit))
    } else {
        let (mean, least, most) = (mean(length.mean), length.shortest, length.longest);
        format!("A game lasted {mean} {unit}s; the shortest {least}, and the longest {most}.")
    });
    let rows = summary.events.iter().map(|event| {
        let per_game = format!("{:.2}", event.per_game.value);
        [event.label.clone(), per_game, share(event.per_turn)]
    });
    let of_turns = format!("share of {unit}s");
    lines.push(columns(["event", "per game", &of_turns], rows));
    if !summary.seats.is_empty() {
        let rows = summary.seats.iter().zip(1..).map(|(seat, number)| {
            let (number, wins) = (number.to_string(), seat.wins.to_string());
            [number, wins, share(seat.share), mean(seat.points)]
        });
        lines.push(columns(["seat", "wins", "share of games", "points"], rows));
    }
    let rows = summary.figures.iter().map(|figure| {
        let show = if figure.is_share { share } else { mean };
        [figure.label.into(), show(figure.estimate)]
    });
    lines.push(columns(["whole games", "mean or share"], rows));
    lines.push("\nBrackets hold 95% confidence intervals.".into());
    lines
}

fn mean(estimate: Estimate) -> String {
    with_interval(estimate, 1.0, "")
}

fn share(estimate: Estimate) -> String {
    with_interval(estimate, 100.0, "%")
}

fn with_interval(estimate: Estimate, scale: f64, unit: &str) -> String {
    let value = format!("{:.2}{unit}", estimate.value * scale);
    match estimate.interval {
        Some([low, high]) => format!("{value} ({:.2} to {:.2})", low * scale, high * scale),
        None => value,
    }
}

/// A blank line and a table. Numbers line up on their last digit before any bracket.
fn columns<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let mut rows: Vec<Vec<String>> = rows.map(Vec::from).collect();
    let lead = |cell: &str| cell.find(" (").unwrap_or(cell.len());
    for column in 1..N {
        let widest = rows.iter().map(|row| lead(&row[column])).max().unwrap_or(0);
        for row in &mut rows {
            row[column] = " ".repeat(widest - lead(&row[column])) + &row[column];
        }
    }
    let is_bracketed = |column: usize| rows.iter().any(|row| row[column].ends_with(')'));
    let is_left: [bool; N] = std::array::from_fn(|column| column == 0 || is_bracketed(column));
    rows.insert(0, headings.map(String::from).into());
    format!("\n{}", text_table::render(&rows, |column| is_left[column]))
}
