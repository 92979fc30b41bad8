//! What one `[[cards]]` table will make: its rows, its combinations, and the order of its fields.

use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic, Place, some_of};
use crate::base::limits;
use crate::deck::file::{self, CardTable, CardsTable, Placed, Recipe, Setting};
use crate::deck::load::Loader;
use crate::expr::{Globals, Names, Scope, Value};
use crate::table::{self, Table};

pub(super) struct Plan<'f> {
    pub place: &'f Place,
    /// The columns, then the keys of `each`, then those of `fields`.
    pub names: Arc<Names>,
    pub table: Option<Table>,
    pub each: Vec<Arc<[Value]>>,
    pub combinations: usize,
    /// In an order where each comes after those that it reads.
    pub steps: Vec<(Target, Formula<'f>)>,
    pub front: Wish<'f>,
    pub back: Wish<'f>,
    pub size: Wish<'f>,
}

#[derive(Clone, Copy)]
pub(super) struct Formula<'f> {
    pub recipe: &'f Recipe,
    pub place: &'f Place,
}

pub(super) enum Wish<'f> {
    Absent,
    /// Its fault has been reported.
    Faulty,
    Given(Formula<'f>),
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Id,
    Count,
    Field(usize),
}

fn setting<'f, T>(
    key: &'f Setting<T>,
    recipe: impl Fn(&'f T) -> &'f Recipe,
    is_sure: bool,
) -> Wish<'f> {
    match key {
        Setting::Given(Placed { value, place }) => Wish::Given(Formula {
            recipe: recipe(value),
            place,
        }),
        Setting::Absent if is_sure => Wish::Absent,
        _ => Wish::Faulty,
    }
}

impl<'f> Plan<'f> {
    /// `shared_is_sound` says whether `[card]` could be read at all.
    pub fn new(
        written: &'f Placed<CardsTable>,
        shared: &'f CardTable,
        shared_is_sound: bool,
        globals: &Globals,
        loader: &mut Loader,
    ) -> Option<Self> {
        let Placed { value: own, place } = written;
        let scope = Scope::of_globals(globals);
        let table = table::read(own, &scope, loader);
        let mut is_sound = table.is_some() || own.from.is_absent();
        is_sound &= !own.each.is_faulty() && !own.fields.is_faulty();
        is_sound &= !own.id.is_faulty();

        let mut names: Names = table
            .iter()
            .flat_map(|table| table.fields.clone())
            .collect();
        let mut each = Vec::new();
        for (name, choices) in own.each.get().into_iter().flat_map(|each| &each.0) {
            let list = add_name(&mut names, name)
                .and_then(|_| choices.value.list(&scope, &mut loader.work));
            match loader.accept(&choices.place, list) {
                Some(list) => each.push(list),
                None => is_sound = false,
            }
            loader.accept(
                &choices.place,
                file::product(each.iter().map(|list| list.len())),
            )?;
        }

        let mut steps = Vec::new();
        for (name, Placed { value, place }) in own.fields.get().into_iter().flat_map(|it| &it.0) {
            let formula = Formula {
                recipe: value,
                place,
            };
            match loader.accept(place, add_name(&mut names, name)) {
                Some(index) => steps.push((&**name, Target::Field(index), formula)),
                None if names.len() >= limits::FIELDS => return None,
                None => is_sound = false,
            }
        }
        if let Wish::Given(formula) = setting(&own.id, |id| &id.0, true) {
            steps.push(("id", Target::Id, formula));
        }
        if let Wish::Given(formula) = setting(&own.count, |count| &count.0, true) {
            steps.push(("count", Target::Count, formula));
        }
        let steps = loader.accept(place, in_working_order(steps))?;
        is_sound.then(|| Self {
            place,
            names: Arc::new(names),
            table,
            combinations: each.iter().map(|list| list.len()).product(),
            each,
            steps,
            front: setting(own.front.or(&shared.front), |it| &it.0, shared_is_sound),
            back: setting(own.back.or(&shared.back), |it| &it.0, shared_is_sound),
            size: setting(own.size.or(&shared.size), |it| &it.0, shared_is_sound),
        })
    }

    /// How many fields, at the end, come from `fields`.
    pub fn computed(&self) -> usize {
        let is_field = |(target, _): &&(Target, _)| matches!(target, Target::Field(_));
        self.steps.iter().filter(is_field).count()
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
        return Err(super::too_many_fields());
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

/// Puts each step after the steps whose values it reads.
fn in_working_order<'f>(
    steps: Vec<(&'f str, Target, Formula<'f>)>,
) -> Result<Vec<(Target, Formula<'f>)>, Diagnostic> {
    let position: std::collections::HashMap<&str, usize> =
        (steps.iter().enumerate().map(|(at, step)| (step.0, at))).collect();
    let mut needs: Vec<std::collections::HashSet<usize>> = (steps.iter())
        .map(|(_, _, formula)| formula.recipe.fields().into_iter())
        .map(|names| {
            names
                .filter_map(|name| position.get(name).copied())
                .collect()
        })
        .collect();
    let mut waiting: Vec<usize> = (0..steps.len()).collect();
    let mut ordered = Vec::new();
    while let Some(ready) = waiting.iter().position(|step| needs[*step].is_empty()) {
        let step = waiting.remove(ready);
        needs.iter_mut().for_each(|needs| _ = needs.remove(&step));
        ordered.push((steps[step].1, steps[step].2));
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
