//! `data-picture`: lets a template frame a photograph one way, and a drawing another.

use super::filler::Filler;
use super::library::Asset;
use crate::expr::{Scope, Value};
use crate::files::FilePath;
use crate::template::node::{self, Parts};

impl Filler<'_> {
    /// The scope of an element's children, if it names a picture for them to ask about.
    pub(super) fn with_picture<'s>(
        &self,
        element: &mut Parts,
        file: &FilePath,
        scope: &Scope<'s>,
    ) -> Option<Scope<'s>> {
        let href = node::take(&mut element.attributes, "data-picture")?;
        let asset =
            (self.library.resolve(file, &href, true)).and_then(|path| self.library.open(&path));
        let is_opaque = match asset {
            Ok(Asset::Picture(picture)) => picture.is_opaque,
            Ok(Asset::Svg(_)) => false,
            // The `<image>` that shows it reports the fault, and what stands in for it is opaque.
            Err(_) => !href.is_empty(),
        };
        let picture = Value::table([("opaque", Value::Bool(is_opaque))]);
        Some(scope.with_variables(["picture"], [picture]))
    }
}
