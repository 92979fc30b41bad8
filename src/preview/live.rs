//! Keeps up with the deck's files: reads the deck again after each save, then checks it.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::edition::{Edition, State};
use super::watch::Watcher;
use super::{Subject, spawn};
use crate::api::{CheckOptions, Deck, Error};

/// The cards on the screen are redrawn before the whole deck is checked.
const HEAD_START: Duration = Duration::from_millis(150);

pub(super) struct Live {
    pub subject: Subject,
    state: Mutex<State>,
    changed: Condvar,
}

impl Live {
    /// Reads the deck, and starts the threads that watch it and check it.
    pub fn start(mut subject: Subject) -> Result<Arc<Self>, Error> {
        // Once, so that every edition has the same album of pictures.
        subject.options = subject.options.keep_faces(true);
        subject.sheets.validate(None)?;
        let mut watcher = Watcher::new(own_paths(&subject.deck));
        let live = Arc::new(Self {
            subject,
            state: Mutex::default(),
            changed: Condvar::new(),
        });
        let mut opened = live.read();
        match &opened {
            Ok(deck) => live.subject.sheets.validate(Some(deck))?,
            // There is no deck to watch.
            Err(error) if error.inputs().is_empty() => return Err(error.clone()),
            Err(_) => {}
        }
        let (reader, checker) = (Arc::clone(&live), Arc::clone(&live));
        let (tell, told) = mpsc::channel();
        spawn(move || {
            while tell.send(()).is_ok() {
                watcher.wait(|| match &opened {
                    Ok(deck) => deck.inputs(),
                    Err(error) => error.inputs().to_vec(),
                });
                opened = reader.read();
            }
        })?;
        spawn(move || checker.keep_checking(&told))?;
        Ok(live)
    }

    fn locked(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn now(&self) -> State {
        self.locked().clone()
    }

    /// The state as soon as it is not at `revision`, or else when `patience` runs out.
    pub fn after(&self, revision: u64, patience: Duration) -> State {
        let state = self.locked();
        let waited =
            (self.changed).wait_timeout_while(state, patience, |it| it.revision == revision);
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.locked();
        let before = state.clone();
        change(&mut state);
        state.revision += 1;
        drop(state);
        self.changed.notify_all();
        // Freeing an edition takes time, and nobody should wait for that.
        drop(before);
    }

    fn read(&self) -> Result<Deck, Error> {
        let Subject { deck, options, .. } = &self.subject;
        let opened = Deck::open_with(deck, options);
        match &opened {
            Ok(deck) => {
                let edition = Arc::new(Edition::new(self.now().revision + 1, deck.clone()));
                self.change(|state| {
                    (state.edition, state.faults) = (Some(edition), Arc::default())
                });
            }
            Err(error) => self.change(|state| state.faults = error.diagnostics().into()),
        }
        opened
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
            let is_latest =
                || (self.locked().edition.as_ref()).is_some_and(|it| it.number == edition.number);
            let progress = |_, _| match is_latest() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            };
            let report = edition.deck.report(&CheckOptions::default(), &progress);
            let is_latest = is_latest();
            self.change(|state| {
                // Its faces are now in memory, and outlast a broken save.
                if report.is_drawn {
                    state.last_good = Some(Arc::clone(&edition));
                }
                if is_latest {
                    state.check = Some((edition.number, Arc::new(report)));
                }
            });
        }
    }
}

/// The deck and its folder, where a missing deck file or `fonts` folder would appear.
fn own_paths(deck: &Path) -> Vec<PathBuf> {
    let folder = deck.parent().filter(|_| deck.is_file());
    let paths = [Some(deck), folder].into_iter().flatten();
    paths.map(|path| Path::new(".").join(path)).collect()
}
