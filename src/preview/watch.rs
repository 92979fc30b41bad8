//! Notices when a file is saved. It looks at paths, so an editor may save by renaming.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(15);
/// A deck of thousands of files is looked at less often, to leave the computer idle.
const REST_PER_WORK: u32 = 10;
/// How long files must keep still before a save counts as finished.
const QUIET: Duration = Duration::from_millis(5);
/// A file that has gone or is empty is most likely in the middle of being saved.
const QUIET_IF_HOLLOW: Duration = Duration::from_millis(150);
/// A file that never keeps still is read anyway.
const MOST_WAITS: usize = 20;
/// File times come from a coarse clock.
const CLOCK_LAG: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Also moves when a file is replaced by an older one, or its permissions are mended.
    changed: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let about = path.metadata().ok()?;
        Some(Self {
            length: if about.is_dir() { 1 } else { about.len() },
            modified: about.modified().ok(),
            changed: changed(&about),
        })
    }
}

#[cfg(unix)]
fn changed(about: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let seconds = about.ctime().try_into().ok()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds, about.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn changed(about: &Metadata) -> Option<SystemTime> {
    about.created().ok()
}

pub(super) struct Watcher {
    /// Every path that the deck has needed, as it was before the deck was last read.
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    read_at: SystemTime,
}

impl Watcher {
    /// Call it just before the deck is first read.
    pub fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let stamped = |path: PathBuf| (path.clone(), Stamp::of(&path));
        Self {
            stamps: paths.into_iter().map(stamped).collect(),
            read_at: SystemTime::now(),
        }
    }

    /// Returns when the deck should be read again. `needed` grows as cards are drawn.
    pub fn wait(&mut self, needed: impl Fn() -> Vec<PathBuf>) {
        let mut quiet = loop {
            let start = Instant::now();
            let adopted = self.adopt(needed()).then_some(QUIET);
            match self.look().or(adopted) {
                Some(quiet) => break quiet,
                None => sleep(INTERVAL.max(start.elapsed() * REST_PER_WORK)),
            }
        };
        for _ in 0..MOST_WAITS {
            let (start, mut next) = (Instant::now(), None);
            while next.is_none() && start.elapsed() < quiet {
                sleep(QUIET);
                next = self.look();
            }
            let Some(next) = next else { break };
            quiet = next;
        }
        self.read_at = SystemTime::now();
    }

    /// Starts to watch new paths. Tells whether one may have been saved since it was read.
    fn adopt(&mut self, paths: Vec<PathBuf>) -> bool {
        let (mut is_suspect, long_ago) = (false, Some(self.read_at - CLOCK_LAG));
        for path in paths {
            self.stamps.entry(path).or_insert_with_key(|path| {
                let stamp = Stamp::of(path);
                is_suspect |= stamp.is_some_and(|it| it.changed.max(it.modified) > long_ago);
                stamp
            });
        }
        is_suspect
    }

    /// If anything has changed, how long it should now keep still.
    fn look(&mut self) -> Option<Duration> {
        let quiet = |(path, old): (&PathBuf, &mut Option<Stamp>)| {
            let new = Stamp::of(path);
            let is_hollow = new.is_none_or(|stamp| stamp.length == 0);
            let quiet = if is_hollow { QUIET_IF_HOLLOW } else { QUIET };
            (std::mem::replace(old, new) != new).then_some(quiet)
        };
        self.stamps.iter_mut().filter_map(quiet).max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_save_between_reading_a_file_and_watching_it_is_not_missed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("front.svg");
        let mut watcher = Watcher::new([]);
        fs::write(&path, "new").unwrap();
        assert!(watcher.adopt(vec![path.clone()]));
        assert!(!watcher.adopt(vec![path]));
    }

    #[test]
    fn a_file_that_is_half_saved_gets_longer_to_finish() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cards.csv");
        fs::write(&path, "old").unwrap();
        let mut watcher = Watcher::new([path.clone()]);
        assert_eq!(watcher.look(), None);
        fs::write(&path, "").unwrap();
        assert_eq!(watcher.look(), Some(QUIET_IF_HOLLOW));
        fs::write(&path, "newer").unwrap();
        assert_eq!(watcher.look(), Some(QUIET));
        fs::remove_file(&path).unwrap();
        assert_eq!(watcher.look(), Some(QUIET_IF_HOLLOW));
    }
}
