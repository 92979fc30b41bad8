//! Keeps up with the deck's files: reads the deck again after each save, then checks it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::edition::Edition;
use super::watch::Watcher;
use super::{Subject, spawn};
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::deck;
use crate::files::{self, Files};
use crate::job::{self, Policy, Report};

/// The cards on the screen are redrawn before the whole deck is checked.
const HEAD_START: Duration = Duration::from_millis(150);

/// All that the page is told, at one moment.
#[derive(Clone, Default)]
pub(super) struct State {
    /// Goes up with every change to the rest.
    pub revision: u64,
    /// The latest that could be read.
    pub edition: Option<Arc<Edition>>,
    /// The latest whose faces could all be drawn. It stands in for those that cannot.
    pub last_good: Option<Arc<Edition>>,
    /// Why the files cannot be read as they are now.
    pub faults: Arc<[Diagnostic]>,
    /// The latest check, and the number of the edition that it is about.
    pub check: Option<(u64, Arc<Report>)>,
}

pub(super) struct Live {
    pub subject: Subject,
    state: Mutex<State>,
    changed: Condvar,
}

impl Live {
    /// Reads the deck, and starts the threads that watch it and check it.
    pub fn start(subject: Subject) -> Result<Arc<Self>, Diagnostic> {
        files::locate(&subject.deck, subject.options.root.as_deref())?;
        let mut watcher = Watcher::new(own_paths(&subject.deck));
        let live = Arc::new(Self {
            subject,
            state: Mutex::default(),
            changed: Condvar::new(),
        });
        let mut files = live.read();
        if let Some(deck) = live.now().edition.as_deref().map(Edition::deck) {
            live.subject.choices.resolve(&deck.print, deck.bleed)?;
        }
        let (reader, checker) = (Arc::clone(&live), Arc::clone(&live));
        let (tell, told) = mpsc::channel();
        spawn(move || {
            while tell.send(()).is_ok() {
                watcher.wait(|| files.as_deref().map(Files::touched).unwrap_or_default());
                files = reader.read();
            }
        })?;
        spawn(move || checker.keep_checking(&told))?;
        Ok(live)
    }

    pub fn now(&self) -> State {
        crate::base::locked(&self.state).clone()
    }

    /// The state as soon as it is not at `revision`, or else when `patience` runs out.
    pub fn after(&self, revision: u64, patience: Duration) -> State {
        let state = crate::base::locked(&self.state);
        let waited =
            (self.changed).wait_timeout_while(state, patience, |it| it.revision == revision);
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = crate::base::locked(&self.state);
        let before = state.clone();
        change(&mut state);
        state.revision += 1;
        drop(state);
        self.changed.notify_all();
        // Freeing an edition takes time, and nobody should wait for that.
        drop(before);
    }

    /// Reads the deck. Gives its files, which know what was looked for even if it failed.
    fn read(&self) -> Option<Arc<Files>> {
        let Subject { deck, options, .. } = &self.subject;
        let located = files::locate(deck, options.root.as_deref());
        let files = located.as_ref().ok().map(|it| Arc::clone(&it.files));
        let deck = (located.map_err(Diagnostics::from)).and_then(|it| deck::load(it, options));
        match deck.map(|deck| Arc::new(Edition::new(self.now().revision + 1, deck))) {
            Ok(edition) => self.change(|state| {
                (state.edition, state.faults) = (Some(edition), Arc::default());
            }),
            Err(faults) => self.change(|state| state.faults = faults.into_vec().into()),
        }
        files
    }

    fn keep_checking(&self, saves: &Receiver<()>) {
        while saves.recv().is_ok() {
            if saves.recv_timeout(HEAD_START) == Err(RecvTimeoutError::Disconnected) {
                return;
            }
            saves.try_iter().for_each(drop);
            let state = self.now();
            // While the files cannot be read, an older edition would be judged by newer templates.
            let Some(edition) = state.edition.filter(|_| state.faults.is_empty()) else {
                continue;
            };
            let is_latest = || {
                let state = crate::base::locked(&self.state);
                (state.edition.as_ref()).is_some_and(|it| it.number == edition.number)
            };
            let is_whole = edition.draws_whole(is_latest);
            if is_whole {
                self.change(|state| state.last_good = Some(Arc::clone(&edition)));
            }
            if is_latest() {
                let report = job::check(edition.deck(), Policy::default(), &|_, _| {});
                self.change(|state| state.check = Some((edition.number, Arc::new(report))));
            }
        }
    }
}

/// The deck and its folder, where a missing deck file or `fonts` folder would appear.
fn own_paths(deck: &Path) -> Vec<PathBuf> {
    let folder = deck.parent().filter(|_| deck.is_file());
    let paths = [Some(deck), folder].into_iter().flatten();
    paths.map(|path| Path::new(".").join(path)).collect()
}
