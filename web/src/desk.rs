//! The deck that the site has open, and the routes to all that is done with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Parcel;
use crate::api::{CheckOptions, Deck, OpenOptions, PdfOptions, UNWATCHED};
use crate::edition::{Edition, State};
use crate::reply::{Query, Reply};
use crate::tables::Tables;
use crate::{restyle, routes, zips};

pub struct Desk {
    files: BTreeMap<String, Vec<u8>>,
    /// Made once, so that every edition has the same album of pictures.
    options: OpenOptions,
    state: State,
    tables: Tables,
}

impl Default for Desk {
    fn default() -> Self {
        Self {
            files: BTreeMap::new(),
            options: OpenOptions::default().keep_faces(true),
            state: State::default(),
            tables: Tables::default(),
        }
    }
}

impl Desk {
    pub fn reply(
        &mut self,
        path: &str,
        query: &Query,
        parcel: &mut Parcel,
    ) -> Result<Reply, Reply> {
        let path = match path {
            "/keys" => return self.deck().map(restyle::keys),
            "/families" => return self.deck().and_then(restyle::families),
            "/family" => return restyle::family(parcel),
            "/edit" => return restyle::edit(query, parcel),
            "/unzip" => return zips::unzip(query, parcel),
            "/zip" => return zips::zip(parcel),
            "/open" => self.open(query, parcel).map(|()| "/state")?,
            "/check" => {
                self.check();
                "/state"
            }
            _ if path.starts_with("/tables/") => return self.tables.reply(path, query, parcel),
            path => path,
        };
        routes::reply(&self.state, &PdfOptions::default(), path, query)
    }

    /// Takes the files that have changed, and reads the deck again. The page counts the editions,
    /// since they outlast this engine.
    fn open(&mut self, query: &Query, parcel: &mut Parcel) -> Result<(), Reply> {
        if query.read("new", str::parse)? == Some(true) {
            *self = Self::default();
        }
        query
            .all("remove")
            .for_each(|name| _ = self.files.remove(name));
        self.files.extend(parcel.given.drain(..));
        let low_ink = query.read("lowInk", str::parse)?.unwrap_or(false);
        let mut options = self.options.clone().low_ink(low_ink);
        if let Some(lang) = query.read("lang", str::parse::<String>)? {
            options = options.lang(lang);
        }
        if let Some(size) = query.read("size", str::parse::<String>)? {
            options = options.size(size);
        }
        let deck = query.all("deck").next().unwrap_or_default();
        let state = &mut self.state;
        state.revision = query.read("edition", str::parse)?.unwrap_or(1);
        match Deck::from_files(deck, self.files.clone(), &options) {
            Ok(deck) => {
                state.edition = Some(Arc::new(Edition::new(state.revision, deck)));
                state.faults = Arc::default();
            }
            Err(error) => state.faults = error.diagnostics().into(),
        }
        Ok(())
    }

    fn deck(&self) -> Result<&Deck, Reply> {
        let deck = self.state.edition.as_ref().map(|edition| &edition.deck);
        deck.ok_or_else(|| Reply::refusal(422, "The deck cannot be read."))
    }

    fn check(&mut self) {
        let state = &mut self.state;
        let Some(edition) = state.edition.as_ref().filter(|_| state.faults.is_empty()) else {
            return;
        };
        let report = edition.deck.report(&CheckOptions::default(), UNWATCHED);
        if report.is_drawn {
            state.last_good = Some(Arc::clone(edition));
        }
        state.check = Some((edition.number, Arc::new(report)));
        state.revision += 1;
    }
}
