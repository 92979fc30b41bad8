//! What one `[[cards]]` table will make: its rows, its combinations, and the order of its fields.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::from;
use crate::base::diagnostic::{Code, Diagnostic, Place, Placed, some_of};
use crate::base::limits;
use crate::deck::file::{self, CardTable, CardsTable, Recipe, Setting};
use crate::deck::loader::Loader;
use crate::deck::model::Finishing;
use crate::expr::{Globals, Names, Scope, Value};
use crate::table::{Languages, Own, Table, too_many_fields};

pub(super) struct Plan<'f> {
    pub place: &'f Place,
    pub from: Option<&'f Place>,
    /// Whether a key says how many copies there are.
    pub has_count: bool,
    /// The columns, then the keys of `each`, then those of `fields`, its own before the shared ones.
    pub names: Arc<Names>,
    pub table: Option<Table>,
    pub each: Vec<Arc<[Value]>>,
    pub combinations: usize,
    /// In an order where each comes after those that it reads.
    pub steps: Vec<Step<'f>>,
    /// Those of them that the count needs.
    pub counting_steps: Vec<Step<'f>>,
    pub front: Setting<&'f Recipe>,
    pub back: Setting<&'f Recipe>,
    pub size: Setting<&'f Recipe>,
    /// `shape`, `corners`, `rotate` and `tile`.
    pub cut: [Option<Formula<'f>>; 4],
    /// Whether a landscape `size` is that of a turned design. It is the card's own if these cards
    /// are turned to match the rest.
    pub stands_up: bool,
    pub finishing: Finishing,
}

pub(super) type Formula<'f> = Placed<&'f Recipe>;
pub(super) type Step<'f> = (Target, Formula<'f>);

#[derive(Clone, Copy)]
pub(super) enum Target {
    Id,
    Count,
    Field(usize),
    /// A column's field, on the rows that leave it empty.
    EmptyCell(usize),
}

impl<'f> Plan<'f> {
    /// `shared_is_sound` says whether `[card]` could be read at all.
    pub fn new(
        written: &'f Placed<CardsTable>,
        shared: &'f CardTable,
        shared_is_sound: bool,
        globals: &Globals,
        languages: Languages,
        loader: &mut Loader,
    ) -> Option<Self> {
        let Placed { value: own, place } = written;
        let scope = Scope::of_globals(globals);
        let table = from::read(own, &scope, languages, loader);
        let mut is_sound = table.is_some() || own.from.is_absent();
        is_sound &= !own.each.is_faulty() && !own.fields.is_faulty();
        is_sound &= !own.id.is_faulty() && !shared.fields.is_faulty();

        let mut names: Names = table
            .iter()
            .flat_map(|table| table.fields.clone())
            .collect();
        let columns = names.len();
        let mut each = Vec::new();
        for (name, choices) in own.each.entries() {
            let list = add_name(&mut names, name)
                .and_then(|_| choices.value.list(&scope, &mut loader.work));
            match loader.accept(&choices.place, list) {
                Some(list) => each.push(list),
                None => is_sound = false,
            }
            let combinations = file::product(each.iter().map(|list| list.len()));
            loader.accept(&choices.place, combinations)?;
        }

        let mut steps = Vec::new();
        let own_fields = own.fields.entries().iter().map(|it| (it, false));
        let shared_fields = shared.fields.entries().iter().map(|it| (it, true));
        for ((name, Placed { value, place }), is_shared) in own_fields.chain(shared_fields) {
            let formula = Placed {
                value,
                place: place.clone(),
            };
            if let Some(index) = names.get_index_of(name).filter(|_| is_shared) {
                steps.extend((index < columns).then_some((
                    &**name,
                    Target::EmptyCell(index),
                    formula,
                )));
                continue;
            }
            match loader.accept(place, add_name(&mut names, name)) {
                Some(index) => steps.push((&**name, Target::Field(index), formula)),
                None if names.len() >= limits::FIELDS => return None,
                None => is_sound = false,
            }
        }
        if let Setting::Given(formula) = own.id.map(|id| &id.0) {
            steps.push(("id", Target::Id, formula));
        }
        if let Setting::Given(formula) = own.count.map(|count| &count.0) {
            steps.push(("count", Target::Count, formula));
        }
        let steps = loader.accept(place, in_working_order(steps))?;
        let counting_steps = loader.accept(place, for_counting(&steps, &names))?;
        let or_shared = |key| match key {
            Setting::Absent if !shared_is_sound => Setting::Faulty,
            key => key,
        };
        let first = table.as_ref().and_then(|table| table.rows.first());
        let finishing = Finishing {
            inset: own.inset.or(&shared.inset).get().copied(),
            crops: own.crop.or(&shared.crop).get() == Some(&true),
            is_from_folder: first.is_some_and(|row| row.picture(Own::Front).is_some()),
        };
        is_sound.then(|| Self {
            finishing,
            place,
            from: own.from.place(),
            has_count: !own.count.is_absent() || !own.count_column.is_absent(),
            names: Arc::new(names),
            table,
            combinations: each.iter().map(|list| list.len()).product(),
            each,
            steps,
            counting_steps,
            front: or_shared(own.front.or(&shared.front).map(|it| &it.0)),
            back: or_shared(own.back.or(&shared.back).map(|it| &it.0)),
            size: or_shared(own.size.or(&shared.size).map(|it| &it.0)),
            cut: [
                own.shape.or(&shared.shape).map(|it| &it.0),
                own.corners.or(&shared.corners).map(|it| &it.0),
                own.rotate.or(&shared.rotate).map(|it| &it.0),
                own.tile.or(&shared.tile).map(|it| &it.0),
            ]
            .map(|key| key.placed().cloned()),
            stands_up: own.rotate.is_absent() || !own.size.is_absent(),
        })
    }

    /// How many fields, at the end, come from `fields`.
    pub fn computed(&self) -> usize {
        let is_field = |(target, _): &&(Target, _)| matches!(target, Target::Field(_));
        self.steps.iter().filter(is_field).count()
    }

    /// Whether the deck must be counted before these cards can be made.
    pub fn reads_totals(&self) -> bool {
        let keys = [&self.front, &self.back, &self.size].map(Setting::get);
        let steps = self.steps.iter().map(|(_, formula)| formula);
        let steps = steps.chain(self.cut.iter().flatten()).map(|it| it.value);
        (steps.chain(keys.into_iter().flatten().copied())).any(Recipe::reads_totals)
    }

    /// How many different cards it makes.
    pub fn len(&self) -> usize {
        let rows = self.table.as_ref().map_or(1, |table| table.rows.len());
        rows.saturating_mul(self.combinations)
    }
}

fn add_name(names: &mut Names, name: &Arc<str>) -> Result<usize, Diagnostic> {
    if matches!(&**name, "id" | "count") {
        let cause = format!("`{name}` is the card's own, so it cannot be a field");
        return Err(Diagnostic::error(Code::FieldDuplicate, cause)
            .hint(format!("write `{name} = …` straight under `[[cards]]`")));
    }
    if names.len() >= limits::FIELDS {
        return Err(too_many_fields());
    }
    match names.insert_full(name.clone()) {
        (index, true) => Ok(index),
        (_, false) => Err(Diagnostic::error(
            Code::FieldDuplicate,
            format!("the field `{name}` is given twice"),
        )
        .hint("keep it in only one of the spreadsheet, `each` and `fields`")),
    }
}

pub(super) fn count_reads_totals() -> Diagnostic {
    let cause =
        "`deck.length` and `deck.count` cannot be known here: they depend on these cards' `count`";
    Diagnostic::error(Code::FieldCircular, cause)
        .hint("work the count out from other fields, or from `[data]`")
}

/// The count's step, after those that it needs.
fn for_counting<'f>(steps: &[Step<'f>], names: &Names) -> Result<Vec<Step<'f>>, Diagnostic> {
    let (mut needed, mut found) = (HashSet::from(["count"]), Vec::new());
    for (target, formula) in steps.iter().rev() {
        let name = match target {
            Target::Id => "id",
            Target::Count => "count",
            Target::Field(index) | Target::EmptyCell(index) => &*names[*index],
        };
        if !needed.contains(name) {
            continue;
        }
        if formula.value.reads_totals() {
            return Err(count_reads_totals().at(formula.place.clone()));
        }
        needed.extend(formula.value.fields());
        found.push((*target, formula.clone()));
    }
    found.reverse();
    Ok(found)
}

/// Puts each step after the steps whose values it reads.
fn in_working_order<'f>(
    steps: Vec<(&'f str, Target, Formula<'f>)>,
) -> Result<Vec<Step<'f>>, Diagnostic> {
    let position: HashMap<&str, usize> = steps.iter().map(|step| step.0).zip(0..).collect();
    let step_of = |name| position.get(name).copied();
    let mut needs: Vec<HashSet<usize>> = (steps.iter())
        .map(|(_, _, formula)| formula.value.fields())
        .map(|names| names.into_iter().filter_map(step_of).collect())
        .collect();
    let mut waiting: Vec<usize> = (0..steps.len()).collect();
    let mut ordered = Vec::new();
    while let Some(ready) = waiting.iter().position(|step| needs[*step].is_empty()) {
        let step = waiting.remove(ready);
        needs.iter_mut().for_each(|needs| _ = needs.remove(&step));
        ordered.push((steps[step].1, steps[step].2.clone()));
    }
    let Some(first) = waiting.first() else {
        return Ok(ordered);
    };
    let names: Vec<&str> = waiting.iter().map(|step| steps[*step].0).collect();
    let cause = format!(
        "{} cannot be worked out: a value depends on itself",
        some_of(&names, 5)
    );
    Err(Diagnostic::error(Code::FieldCircular, cause)
        .hint("give one of them a plain value, or another name")
        .at(steps[*first].2.place.clone()))
}
