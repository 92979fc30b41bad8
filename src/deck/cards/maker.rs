//! Makes each card of a plan, looking each path and size up only once.

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cut::Cut;
use super::plan::{Formula, Plan, Step, Target};
use crate::base::diagnostic::{Code, Culprit, Diagnostic, Place};
use crate::base::turn::Turn;
use crate::base::units::Size;
use crate::base::{limits, presets};
use crate::deck::file::{self, Recipe, Setting};
use crate::deck::loader::Loader;
use crate::deck::model::Card;
use crate::expr::{Fields, Globals, Scope, Subject, Totals, Value};
use crate::files::FilePath;
use crate::table::{Own, Row, not_a_count, too_many_cards, too_much_in_fields};

pub(super) struct Maker<'a, 'l> {
    pub cards: Vec<Card>,
    globals: &'a Globals,
    loader: &'a mut Loader<'l>,
    /// Whether `globals` has the fields of every table.
    knows_all_fields: bool,
    /// By the file that names each, and what it says.
    paths: FxHashMap<(Arc<str>, Arc<str>), Result<FilePath, Diagnostic>>,
    sizes: FxHashMap<Arc<str>, Size>,
    /// The first row that holds each wrong value.
    wrong_cells: FxHashMap<Culprit, Place>,
    /// The cards drafted so far, and those of them whose count is not 0.
    drafted: usize,
    kept: usize,
    copies: usize,
    field_bytes: u64,
    faults: usize,
}

/// A card in the making.
struct Draft<'p> {
    id: Arc<str>,
    count: u32,
    position: usize,
    fields: Fields,
    plan: &'p Plan<'p>,
    row: Option<&'p Row>,
}

impl Draft<'_> {
    fn cell(&self, own: Own) -> Option<&Value> {
        self.row?.own(own)
    }

    fn place(&self) -> Place {
        self.row.map_or(self.plan.place, |row| &row.place).clone()
    }

    /// The card's own row if its size is worked out, or else the `size` key.
    fn size_place(&self) -> Place {
        match self.plan.size.placed() {
            Some(key) if self.row.is_none() || matches!(key.value, Recipe::Fixed(_)) => {
                key.place.clone()
            }
            _ => self.place(),
        }
    }

    /// Says which cell a fault is in.
    fn in_cell(&self, own: Own, fault: Diagnostic) -> Diagnostic {
        match self.plan.table.as_ref().and_then(|table| table.column(own)) {
            Some(column) => fault.note(format!("in {column}")),
            None => fault,
        }
        .at(self.place())
    }
}

impl<'a, 'l> Maker<'a, 'l> {
    pub fn new(
        globals: &'a Globals,
        loader: &'a mut Loader<'l>,
        room: usize,
        knows_all_fields: bool,
    ) -> Self {
        Self {
            cards: Vec::with_capacity(room),
            globals,
            loader,
            knows_all_fields,
            paths: FxHashMap::default(),
            sizes: FxHashMap::default(),
            wrong_cells: FxHashMap::default(),
            drafted: 0,
            kept: 0,
            copies: 0,
            field_bytes: 0,
            faults: 0,
        }
    }

    /// Counts the cards without making them. Their faults are reported when they are made.
    pub fn count(mut self, plans: &[Plan]) -> Totals {
        let all = plans
            .iter()
            .flat_map(|plan| (0..plan.len()).map(move |index| (plan, index)));
        for (plan, index) in all {
            let mut draft = self.draft(plan, index);
            if self.work_out(&mut draft, &plan.counting_steps).is_err() {
                break;
            }
        }
        Totals {
            length: self.kept.max(1),
            count: self.copies.max(1),
        }
    }

    /// Breaks when it is no use going on.
    pub fn make(&mut self, plan: &Plan) -> ControlFlow<()> {
        for index in 0..plan.len() {
            let mut draft = self.draft(plan, index);
            match self.work_out(&mut draft, &plan.steps) {
                Ok(()) if draft.count == 0 => {}
                Ok(()) => self.finish(draft)?,
                Err(fault) => self.report(fault, &draft)?,
            }
        }
        ControlFlow::Continue(())
    }

    /// A card with the fields of its row and of `each`, and nothing worked out.
    fn draft<'p>(&mut self, plan: &'p Plan<'p>, index: usize) -> Draft<'p> {
        self.drafted += 1;
        let row = (plan.table.as_ref()).map(|table| &table.rows[index / plan.combinations]);
        let mut values = Vec::with_capacity(plan.names.len());
        if let Some((table, row)) = plan.table.as_ref().zip(row) {
            table.fill(row, &mut values);
        }
        values.extend(file::combination(&plan.each, index % plan.combinations).cloned());
        let pending = plan.names.iter().skip(values.len());
        values.extend(pending.map(|name| Value::Lacking(name.clone())));
        Draft {
            id: match row.and_then(|row| row.own(Own::Id)) {
                Some(id) => text_of(id),
                None => format!("card-{}", self.drafted).into(),
            },
            count: 1,
            position: self.kept + 1,
            fields: Fields {
                names: plan.names.clone(),
                values: values.into(),
            },
            plan,
            row,
        }
    }

    fn report(&mut self, fault: Diagnostic, draft: &Draft) -> ControlFlow<()> {
        self.faults += 1;
        let is_last = fault.kind() == Code::Limit || self.faults == limits::FAULTS_REPORTED;
        if self.knows_all_fields || fault.kind() != Code::FieldUnknown {
            let fault = self.in_its_cell(fault, draft).on_card(draft.id.clone());
            self.loader.faults.push(fault.at(draft.place()));
        }
        if self.faults == limits::FAULTS_REPORTED {
            let cause = format!("the cards after `{}` were not checked", draft.id);
            let warning = Diagnostic::warning(Code::Limit, cause)
                .hint("mend the faults so far, and run again");
            self.loader.faults.push(warning);
        }
        if is_last {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Moves a formula's fault to the row, if a cell there holds the wrong value.
    fn in_its_cell(&mut self, fault: Diagnostic, draft: &Draft) -> Diagnostic {
        let mut found = || {
            let (culprit, used) = (fault.culprit()?, fault.place()?);
            let mut cells = (draft.fields.iter()).take(draft.plan.table.as_ref()?.fields.len());
            let (field, _) = cells.find(|(_, cell)| culprit.is_in(&cell.to_string()))?;
            let row = (self.wrong_cells.entry(culprit.clone())).or_insert_with(|| draft.place());
            Some((
                row.clone(),
                format!("the field `{field}` is used at {used}"),
            ))
        };
        match found() {
            Some((row, note)) => fault.moved_to(row).note(note),
            None => fault,
        }
    }

    fn evaluate(&mut self, formula: &Formula, draft: &Draft) -> Result<Value, Diagnostic> {
        let scope = Scope::of_globals(self.globals).on_card(Subject {
            id: &draft.id,
            count: draft.count,
            position: draft.position,
            fields: &draft.fields,
        });
        let value = formula.value.value(&scope, &mut self.loader.work);
        value.map_err(|fault| fault.at(formula.place.clone()))
    }

    /// Works out the id, the count and the fields. A row's cell wins over the table's key.
    fn work_out(&mut self, draft: &mut Draft, steps: &[Step]) -> Result<(), Diagnostic> {
        if let Some(cell) = draft.cell(Own::Count) {
            draft.count = copies(cell).map_err(|fault| draft.in_cell(Own::Count, fault))?;
        }
        for (target, formula) in steps {
            let here = |fault: Diagnostic| fault.at(formula.place.clone());
            match target {
                Target::Id if draft.cell(Own::Id).is_none() => {
                    let id = self.evaluate(formula, draft)?;
                    self.hold(id.weight()).map_err(here)?;
                    if !id.is_blank() {
                        draft.id = as_text(&id, "an id").map_err(here)?;
                    }
                }
                Target::Count if draft.cell(Own::Count).is_none() => {
                    let count = self.evaluate(formula, draft)?;
                    if !count.is_blank() {
                        draft.count = copies(&count).map_err(here)?;
                    }
                }
                Target::Id | Target::Count => {}
                Target::EmptyCell(index) if !draft.fields.values[*index].is_blank() => {}
                Target::Field(index) | Target::EmptyCell(index) => {
                    let value = self.evaluate(formula, draft)?;
                    self.hold(value.weight()).map_err(here)?;
                    draft.fields.values[*index] = value;
                }
            }
        }
        let given = draft.fields.values.len() - draft.plan.computed();
        self.hold(draft.fields.values[..given].iter().map(Value::weight).sum())?;
        self.kept += usize::from(draft.count > 0);
        self.copies += draft.count as usize;
        if self.copies > limits::CARDS {
            return Err(too_many_cards());
        }
        Ok(())
    }

    fn hold(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.field_bytes += bytes;
        if self.field_bytes > limits::FIELD_BYTES {
            return Err(too_much_in_fields());
        }
        Ok(())
    }

    /// Finds the faces and the size, and adds the card.
    fn finish(&mut self, draft: Draft) -> ControlFlow<()> {
        let front = self.face(Own::Front, &draft.plan.front, &draft);
        let back = self.face(Own::Back, &draft.plan.back, &draft);
        match (front, back, self.cut(&draft)) {
            (Ok(Some(front)), Ok(back), Ok(Some(cut))) => self.cards.push(Card {
                place: draft.place(),
                size_place: draft.size_place(),
                id: draft.id,
                count: draft.count,
                position: draft.position,
                design_size: cut.size,
                size: cut.size,
                shape: cut.shape,
                corners: cut.corners,
                turns: [cut.turn, Turn::Upright],
                is_tiled: cut.is_tiled,
                front,
                back,
                finishing: draft.plan.finishing,
                fields: draft.fields,
            }),
            (front, back, size) => {
                for fault in [front.err(), back.err(), size.err()].into_iter().flatten() {
                    // What the table lacks is the table's fault, however many cards it makes.
                    if fault.kind() == Code::KeyRequired {
                        self.loader.faults.push(fault);
                    } else {
                        self.report(fault, &draft)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn face(
        &mut self,
        side: Own,
        key: &Setting<&Recipe>,
        draft: &Draft,
    ) -> Result<Option<FilePath>, Diagnostic> {
        if let Some(path) = draft.row.and_then(|row| row.picture(side)) {
            return Ok(Some(path.clone()));
        }
        let is_back = side == Own::Back;
        let lacks_front = || required("front", "templates/front.svg").at(draft.plan.place.clone());
        match (draft.cell(side), key) {
            (Some(cell), _) if is_back && means_none(cell) => Ok(None),
            (Some(cell), _) => (self
                .path(cell, draft.plan.from.unwrap_or(draft.plan.place))
                .map(Some))
            .map_err(|fault| draft.in_cell(side, fault)),
            (None, Setting::Given(formula))
                if let Recipe::Fixed(written) = formula.value
                    && !written.is_blank()
                    && !means_none(written) =>
            {
                // A fixed path is wrong once, and not on each card.
                let found = self.path(written, &formula.place);
                Ok(self.loader.accept(&formula.place, found))
            }
            (None, Setting::Given(formula)) => {
                let written = &self.evaluate(formula, draft)?;
                match (is_back, written.is_blank()) {
                    (true, blank) if blank || means_none(written) => Ok(None),
                    (false, true) => Err(lacks_front()),
                    _ => (self.path(written, &formula.place).map(Some))
                        .map_err(|it| it.at(formula.place.clone())),
                }
            }
            (None, Setting::Absent) if !is_back => Err(lacks_front()),
            (None, _) => Ok(None),
        }
    }

    fn path(&mut self, written: &Value, key: &Place) -> Result<FilePath, Diagnostic> {
        let written = (key.file.clone(), as_text(written, "a path")?);
        if !self.paths.contains_key(&written) {
            self.hold(written.1.len() as u64)?;
        }
        let loader = &self.loader;
        let found = self.paths.entry(written);
        found
            .or_insert_with_key(|(_, written)| loader.find_file(key, written))
            .clone()
    }

    fn cut(&mut self, draft: &Draft) -> Result<Option<Cut>, Diagnostic> {
        let (plan, size) = (draft.plan, self.size(draft)?);
        let cut = |size| {
            Cut::new(size, plan.stands_up, &plan.cut, |it| {
                self.evaluate(it, draft)
            })
        };
        size.map(cut).transpose()
    }

    fn size(&mut self, draft: &Draft) -> Result<Option<Size>, Diagnostic> {
        let formula = match &draft.plan.size {
            Setting::Given(formula) => formula,
            Setting::Faulty => return Ok(None),
            Setting::Absent => return Err(required("size", "poker").at(draft.plan.place.clone())),
        };
        let text = text_of(&self.evaluate(formula, draft)?);
        if let Some(size) = self.sizes.get(&text) {
            return Ok(Some(*size));
        }
        self.hold(text.len() as u64)?;
        let size = presets::card_size(&text).map_err(|cause| {
            Diagnostic::error(Code::WrongValue, cause).at(formula.place.clone())
        })?;
        self.sizes.insert(text, size);
        Ok(Some(size))
    }
}

fn required(key: &str, example: &str) -> Diagnostic {
    Diagnostic::error(Code::KeyRequired, format!("these cards have no `{key}`"))
        .hint(format!("add `{key} = \"{example}\"` under `[card]`"))
}

/// Whether a `back` says that there is none.
fn means_none(back: &Value) -> bool {
    matches!(back.meaning(), Value::Bool(false))
        || back
            .as_str()
            .is_some_and(|text| text.eq_ignore_ascii_case("none"))
}

fn text_of(value: &Value) -> Arc<str> {
    match value {
        Value::Text(text) => text.clone(),
        other => other.to_string().into(),
    }
}

fn as_text(value: &Value, purpose: &str) -> Result<Arc<str>, Diagnostic> {
    if matches!(value, Value::List(_) | Value::Table(_)) {
        let cause = format!("{purpose} cannot be {}", value.described());
        return Err(Diagnostic::error(Code::WrongType, cause).hint("choose one item of it"));
    }
    Ok(text_of(value))
}

fn copies(value: &Value) -> Result<u32, Diagnostic> {
    let is_too_many = |count| count > limits::CARDS as f64;
    match value.as_int() {
        _ if value.as_number().is_some_and(is_too_many) => Err(too_many_cards()),
        Some(count @ 0..) => Ok(count as u32),
        _ => Err(not_a_count(value)),
    }
}
