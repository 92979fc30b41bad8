//! What a deck can read beside its root: the built-in decks, and single files that the user has named.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use super::embedded;
use super::folder::Folder;
use super::memory::Memory;
use super::path::FilePath;
use super::store::Store;
use crate::base::cache::Key;
use crate::base::diagnostic::Diagnostic;
use crate::base::locked;

const BUILT_IN: &str = "built-in";
static BUILT_IN_DECKS: LazyLock<Memory> = LazyLock::new(embedded::root);

#[derive(Debug)]
pub(super) struct Mounts {
    root: Box<dyn Store>,
    named: Mutex<BTreeMap<String, Arc<Folder>>>,
}

/// The file of the built-in deck with this name, as any deck can reach it.
pub(crate) fn built_in_file(name: &str) -> Option<FilePath> {
    let name = name.to_lowercase();
    let folder = FilePath::mount(BUILT_IN).join("decks");
    (embedded::deck_names().contains(&name)).then(|| folder.join(&format!("{name}.toml")))
}

impl Mounts {
    pub fn new(root: impl Store + 'static) -> Self {
        Self {
            root: Box::new(root),
            named: Mutex::default(),
        }
    }

    /// Lets the deck read the one file `name` of a folder, and gives that folder's path.
    pub fn admit(&self, real: PathBuf, shown: &Path, name: &str) -> FilePath {
        let mount = Key::of(&*real.join(name).to_string_lossy()).short();
        let folder = || {
            let mut folder = Folder::new(real, shown.to_owned());
            folder.only = Some(name.to_owned());
            Arc::new(folder)
        };
        (locked(&self.named).entry(mount.clone())).or_insert_with(folder);
        FilePath::mount(&mount)
    }

    fn ask<R>(&self, path: &FilePath, ask: impl FnOnce(&dyn Store, &FilePath) -> R) -> R {
        let Some((mount, inside)) = path.mounted() else {
            return ask(&*self.root, path);
        };
        let named = locked(&self.named).get(mount).cloned();
        match named {
            Some(folder) => ask(&*folder, &inside),
            None => ask(&*BUILT_IN_DECKS, &inside),
        }
    }
}

impl Store for Mounts {
    fn name(&self, path: &FilePath) -> Arc<str> {
        match path.mounted() {
            Some((BUILT_IN, inside)) => format!("{BUILT_IN}:{}", inside.as_str()).into(),
            _ => self.ask(path, |store, path| store.name(path)),
        }
    }

    fn exists(&self, path: &FilePath) -> bool {
        self.ask(path, |store, path| store.exists(path))
    }

    fn is_folder(&self, path: &FilePath) -> bool {
        self.ask(path, |store, path| store.is_folder(path))
    }

    fn entries(&self, folder: &FilePath) -> Result<Vec<String>, Diagnostic> {
        self.ask(folder, |store, folder| store.entries(folder))
    }

    fn read(&self, path: &FilePath, most: u64) -> Result<Vec<u8>, Diagnostic> {
        self.ask(path, |store, path| store.read(path, most))
    }

    fn on_disk(&self) -> Option<&Path> {
        self.root.on_disk()
    }

    fn stamp(&self, path: &FilePath) -> Option<Key> {
        self.ask(path, |store, path| store.stamp(path))
    }

    fn touch(&self, path: &FilePath) {
        self.ask(path, |store, path| store.touch(path));
    }

    fn strays(&self) -> Vec<String> {
        self.root.strays()
    }

    fn touched(&self) -> Vec<PathBuf> {
        let mut all = self.root.touched();
        all.extend(locked(&self.named).values().flat_map(|it| it.touched()));
        all
    }
}
