//! Reads an SVG file, as any editor saved it, into a plan for filling it in.

mod cascade;
mod css;
mod element;
mod following;
mod plan;
mod selectors;
mod slips;
mod spelling;
mod tidy;
mod variables;
mod wording;
mod xml;

use std::sync::Arc;

pub(super) use css::declarations;
pub(super) use following::check_ids;
pub(super) use plan::{Names, Plan, Slot, Varying};
pub(super) use spelling::plain;

use super::node;
use crate::base::diagnostic::{Diagnostic, Place, Source};
use crate::expr::Interpolation;
use element::Element;
pub(super) use xml::too_long;

/// A parsed file. Classes decide the cascade, so each set of them gets its own [`Plan`].
pub(super) struct Document {
    root: Element,
    pub classes: Vec<(Interpolation, Arc<Place>)>,
    pub bytes: usize,
    /// Warnings about the file as a whole.
    pub remarks: Vec<Diagnostic>,
}

impl Document {
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let root = xml::parse(source)?;
        let mut classes = Vec::new();
        root.each(&mut |element| {
            let parse = |class| match Interpolation::parse(class) {
                Ok(class) => Ok((class, element.place.clone())),
                Err(fault) => Err(fault.at((*element.place).clone())),
            };
            classes.extend(element.varying_class().map(parse));
        });
        Ok(Self {
            remarks: cascade::passed_over(&root),
            root,
            classes: classes.into_iter().collect::<Result<_, _>>()?,
            bytes: source.text.len(),
        })
    }

    /// The plan for the whole file or, with `part`, for that element and all it refers to.
    pub fn plan(&self, classes: &[String], part: Option<&str>) -> Result<Plan, Vec<Diagnostic>> {
        let mut root = self.root.clone();
        let mut classes = classes.iter();
        root.each_mut(&mut |element| {
            if element.varying_class().is_some() {
                node::take(&mut element.attributes, "data-set-class");
                node::set(
                    &mut element.attributes,
                    "class",
                    classes.next().map_or("", String::as_str),
                );
            }
        });
        let mut root = cascade::apply(&root).map_err(|fault| vec![fault])?;
        variables::resolve(&mut root).map_err(|fault| vec![fault])?;
        tidy::tidy(&mut root, part).map_err(|fault| vec![fault])?;
        let names = self.classes.iter().flat_map(|(class, _)| class.names());
        let mut plan = plan::compile(root, names.cloned().collect(), self.bytes)?;
        plan.remarks = [&self.remarks[..], &plan.remarks].concat().into();
        Ok(plan)
    }
}
