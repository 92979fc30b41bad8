//! Works out where the backs are: from captions, from which cards repeat, and from which places are empty.

use super::area::{AXES, middles};
use super::arrangement::Arrangement;
use super::asked::Backs;
use super::likeness::{Sketch, looks};
use super::page::{ImportPage, Look, PageRole, named, ranges};
use super::pairing::{self, Spot, behind, has_one_look, lie, lie_behind, look_count};
use crate::base::diagnostic::{Code, Diagnostic, bare_option};
use crate::base::presets::Side;

fn unsure(cause: String, if_so: String) -> Diagnostic {
    let hint = format!(
        "if so, give `{if_so}`; if all are fronts, give `{} none`",
        bare_option("backs")
    );
    Diagnostic::error(Code::ImportUnsure, cause).hint(hint)
}

fn cards<'a>(pages: &[&'a ImportPage]) -> Vec<&'a Look> {
    pages.iter().flat_map(|page| &page.notes.cards).collect()
}

fn look(pages: &[ImportPage], (page, card): Spot) -> &Look {
    &pages[page].notes.cards[card]
}

/// Gives each page of cards its role. Those that are `named` hold backs.
pub(super) fn arrange(
    pages: &mut [ImportPage],
    asked: Option<Backs>,
    named: &[bool],
) -> Arrangement {
    for page in pages.iter_mut().filter(|page| page.is_cut()) {
        page.role = PageRole::Fronts;
    }
    let cut = Vec::from_iter(pages.iter().filter(|page| page.is_cut()));
    let mut found = Arrangement {
        backs: asked.unwrap_or(Backs::None),
        ..Arrangement::default()
    };
    let numbers = match asked {
        _ if named.contains(&true) => (1..=pages.len())
            .filter(|number| named[number - 1])
            .collect(),
        Some(Backs::None) => Vec::new(),
        Some(Backs::Last) => cut
            .iter()
            .skip(1)
            .next_back()
            .map(|page| page.number)
            .into_iter()
            .collect(),
        Some(Backs::Duplex | Backs::DuplexShort | Backs::Next) => {
            found.alternates = true;
            every_other(&cut)
        }
        Some(backs @ (Backs::Fold | Backs::Beside)) => {
            found.halves = halves(pages, backs).map_or((0, false), |(halves, _)| halves);
            Vec::new()
        }
        None => found.find(pages, &cut).unwrap_or_else(|doubt| {
            found.doubt = Some(doubt);
            Vec::new()
        }),
    };
    for number in numbers {
        let page = &mut pages[number - 1];
        if page.is_cut() {
            page.role = PageRole::Backs;
        } else if named[number - 1] && page.role == PageRole::Other && page.notes.left_over > 0.0 {
            (page.role, page.doubt) = (PageRole::Unsure, Some("no backs were found on it".into()));
        }
    }
    if found.backs == Backs::None {
        found.with_flip(pages)
    } else {
        found
    }
}

/// The pages that follow a page of fronts.
fn every_other(cut: &[&ImportPage]) -> Vec<usize> {
    let mut backs = Vec::new();
    for pair in cut.windows(2) {
        if pair[0].number + 1 == pair[1].number && backs.last() != Some(&pair[0].number) {
            backs.push(pair[1].number);
        }
    }
    backs
}

/// The likeliest way for each page to hold both sides, and whether its backs plainly repeat.
fn halves(pages: &[ImportPage], backs: Backs) -> Option<((usize, bool), bool)> {
    let ways = [(0, false), (1, false), (0, true), (1, true)].into_iter();
    let judge = |halves: (usize, bool)| {
        let pairs = Arrangement {
            backs,
            halves,
            ..Arrangement::default()
        }
        .pairs(pages)
        .ok()?;
        let sides = Vec::from_iter(
            pairs
                .iter()
                .filter_map(|it| Some([it.front, it.back?].map(|spot| look(pages, spot)))),
        );
        let [fronts, backs] = AXES.map(|side| Vec::from_iter(sides.iter().map(|it| it[side])));
        let [front_looks, back_looks] =
            [&fronts, &backs].map(|side| looks(side.iter().map(|it| &it.sketch)));
        let is_apart = !back_looks
            .iter()
            .any(|back| front_looks.iter().any(|front| front.is_like(back)));
        let is_framed = back_looks
            .iter()
            .any(|back| back.has_frame_of(&front_looks));
        let repeats = is_apart
            && !is_framed
            && sides.len() == pairs.len()
            && 2 * back_looks.len() <= front_looks.len()
            && back_looks.len() <= 1 + sides.len() / 12;
        let reads_right = lie(fronts)
            .zip(lie(backs))
            .map(|(front, back)| lie_behind(front, halves.0) == back);
        let middles = middles(&pages[pairs.first()?.front.0].notes.places, halves.0);
        let steps = Vec::from_iter(middles.windows(2).map(|pair| pair[1] - pair[0]));
        let has_gutter = steps.len() > 1 && steps[steps.len() / 2] > steps[0] + 0.5;
        Some((
            (
                repeats,
                !halves.1,
                sides.len(),
                reads_right != Some(false),
                has_gutter,
                halves.0 == 0,
            ),
            halves,
        ))
    };
    let best = ways
        .filter(|(axis, _)| backs == Backs::Fold || *axis == 0)
        .filter_map(judge)
        .max();
    best.map(|(merits, halves)| (halves, merits.0))
}

impl Arrangement {
    /// The numbers of the pages of backs.
    fn find(
        &mut self,
        pages: &[ImportPage],
        cut: &[&ImportPage],
    ) -> Result<Vec<usize>, Diagnostic> {
        let numbers = |chosen: &dyn Fn(&ImportPage) -> bool| {
            let numbers = Vec::from_iter(cut.iter().filter(|it| chosen(it)).map(|it| it.number));
            (!numbers.is_empty() && numbers.len() < cut.len()).then_some(numbers)
        };
        let is_named = |page: &ImportPage| {
            let name = page
                .file
                .rsplit(['/', '\\'])
                .next()
                .unwrap_or_default()
                .to_lowercase();
            name.split(|c: char| !c.is_alphabetic())
                .any(|word| ["back", "backs", "cardback", "cardbacks"].contains(&word))
        };
        if let Some(numbers) =
            numbers(&|page| page.notes.caption == Some(Side::Back)).or_else(|| numbers(&is_named))
        {
            return Ok(numbers);
        }
        for backs in [Backs::Fold, Backs::Beside] {
            if let Some((halves, true)) = halves(pages, backs) {
                (self.backs, self.halves) = (backs, halves);
                return Ok(Vec::new());
            }
        }
        if let Some(numbers) = Self::alternate_pages(cut)? {
            self.alternates = numbers.first() > cut.first().map(|page| &page.number);
            return Ok(numbers);
        }
        Self::pages_of_one_look(cut)
    }

    fn alternate_pages(cut: &[&ImportPage]) -> Result<Option<Vec<usize>>, Diagnostic> {
        if cut.is_empty() || cut.len() % 2 == 1 {
            return Ok(None);
        }
        let [odd, even] =
            AXES.map(|first| Vec::from_iter(cut.iter().copied().skip(first).step_by(2)));
        let mut doubt = None;
        for (fronts, backs) in [(&odd, &even), (&even, &odd)] {
            let sheets = || fronts.iter().zip(backs);
            let [front_looks, back_looks] =
                [fronts, backs].map(|side| looks(cards(side).into_iter().map(|it| &it.sketch)));
            let is_apart = !back_looks
                .iter()
                .any(|back| front_looks.iter().any(|front| front.is_like(back)));
            let fits = |(a, b): (&&ImportPage, &&ImportPage), axis| {
                behind(a, b, axis).iter().all(Option::is_some)
            };
            let is_in_order = fronts[0].number < backs[0].number;
            // A sheet that is part filled, with its empty places mirrored on the next page.
            let is_mirrored = |sheet: (&&ImportPage, &&ImportPage)| {
                sheet.0.cuts.len() == sheet.1.cuts.len()
                    && !fits(sheet, None)
                    && AXES.iter().any(|axis| fits(sheet, Some(*axis)))
                    && sheet.0.cuts.len()
                        < cut
                            .iter()
                            .map(|it| it.notes.places.len())
                            .max()
                            .unwrap_or(0)
            };
            let is_covered = sheets().all(|(a, b)| a.cuts.len() <= b.cuts.len());
            let is_each_one_look = backs.iter().all(|page| has_one_look(page));
            let is_repeated = backs.len() > 1
                && is_each_one_look
                && back_looks.len() < backs.len()
                && 2 * back_looks.len() <= front_looks.len().max(2)
                && back_looks.len() < front_looks.len();
            let is_varied = backs.len() > 1
                && is_each_one_look
                && !fronts.iter().any(|page| has_one_look(page));
            let numbers = Vec::from_iter(backs.iter().map(|page| page.number));
            if is_covered
                && ((is_in_order && sheets().any(is_mirrored))
                    || (is_apart && (is_repeated || is_varied)))
            {
                return Ok(Some(numbers));
            }
            // Either side may be all different, and still each keep to a design of its own.
            let is_framed =
                |looks: &[_], by: &[_]| looks.iter().any(|it: &&Sketch| it.has_frame_of(by));
            let is_own_design = back_looks.len() > 1
                && is_framed(&front_looks, &front_looks)
                && !is_framed(&back_looks, &front_looks);
            let is_few = back_looks.len() > 1 && 2 * back_looks.len() <= front_looks.len();
            let is_paired = sheets().all(|(a, b)| a.cuts.len() == b.cuts.len());
            let is_part_filled = fronts
                .iter()
                .any(|page| page.cuts.len() < fronts[0].cuts.len());
            if is_in_order
                && is_apart
                && is_covered
                && (is_few || is_part_filled || (is_paired && is_own_design))
            {
                let cause = format!(
                    "{} may hold the backs of the cards on the page before",
                    named(numbers)
                );
                let hint = format!(
                    "{} duplex`, or `duplex-short` or `next",
                    bare_option("backs")
                );
                doubt = Some(unsure(cause, hint));
            }
        }
        // One full page of one design at the end is a likelier reading than any that is in doubt.
        let last = cut[cut.len() - 1];
        let is_full = last.cuts.len() > 1 && last.cuts.len() >= cut[0].cuts.len();
        let is_likelier = is_full && has_one_look(last) && !has_one_look(cut[1]);
        doubt.filter(|_| !is_likelier).map_or(Ok(None), Err)
    }

    /// A full page of one design may be backs, or many copies of one card.
    fn pages_of_one_look(cut: &[&ImportPage]) -> Result<Vec<usize>, Diagnostic> {
        let is_full = |page: &ImportPage| {
            let kin = cut.iter().filter(|other| pairing::suits(other, page));
            page.cuts.len() > 1 && kin.map(|it| it.cuts.len()).max() == Some(page.cuts.len())
        };
        let (even, mixed): (Vec<&ImportPage>, Vec<_>) =
            cut.iter().partition(|it| is_full(it) && has_one_look(it));
        if even.is_empty() || look_count(cards(cut)) == 1 {
            return Ok(Vec::new());
        }
        let fronts = looks(cards(&mixed).into_iter().map(|card| &card.sketch));
        let is_front = |page: &&ImportPage| {
            let own = &page.notes.cards[0].sketch;
            own.has_frame_of(&fronts) || fronts.iter().any(|front| front.is_like(own))
        };
        let (likely_fronts, likely_backs): (Vec<&ImportPage>, Vec<_>) =
            even.iter().partition(|it| is_front(it));
        let last = cut[cut.len() - 1].number;
        let is_last = |page: &&ImportPage| page.number == last;
        let follows_the_end =
            matches!(cut, [.., before, last] if before.cuts.len() < last.cuts.len());
        let numbers = match (&likely_backs[..], likely_fronts.iter().any(is_last)) {
            ([], false) => return Ok(Vec::new()),
            ([only], _) if is_last(only) => return Ok(vec![last]),
            ([], true) if follows_the_end => return Ok(vec![last]),
            ([], true) => vec![last],
            _ => likely_backs.iter().map(|page| page.number).collect(),
        };
        let numbers = if numbers.len() == cut.len() {
            vec![last]
        } else {
            numbers
        };
        let cause = format!(
            "the cards on {} are all alike, and may be backs",
            named(numbers.iter().copied())
        );
        Err(unsure(
            cause,
            format!("{} {}", bare_option("back-pages"), ranges(&numbers)),
        ))
    }
}
