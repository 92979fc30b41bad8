//! Remembers a result by the values of the names that went into it.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::base::cache::{Cache, Key, KeyBuilder};
use crate::expr::Scope;
use crate::template::read::Names;

/// Which files a template brings in, and so which names it reads, shows only as cards are filled.
/// So each subject has a list of names that grows, and a result is stored under all of them.
pub(in crate::template) struct Memo<V> {
    names: Mutex<FxHashMap<Key, Arc<Vec<String>>>>,
    results: Cache<V>,
}

impl<V: Clone> Memo<V> {
    pub fn new(capacity: usize, weigh: fn(&V) -> usize) -> Self {
        Self {
            names: Mutex::default(),
            results: Cache::new(capacity, weigh),
        }
    }

    pub fn get(&self, subject: Key, scope: &Scope) -> Option<V> {
        let names = crate::base::locked(&self.names).get(&subject)?.clone();
        self.results.get(key(subject, &names, scope))
    }

    /// Stores a result that read no names but those in `read`.
    pub fn put(&self, subject: Key, scope: &Scope, read: &[Arc<Names>], result: V) {
        let mut all = crate::base::locked(&self.names);
        let names = all.entry(subject).or_default();
        for name in read.iter().flat_map(|names| names.iter()) {
            if !names.contains(name) {
                Arc::make_mut(names).push(name.clone());
            }
        }
        let names = names.clone();
        drop(all);
        self.results
            .get_or_make(key(subject, &names, scope), || result);
    }
}

fn key(subject: Key, names: &[String], scope: &Scope) -> Key {
    let mut key = KeyBuilder::new();
    key.key(subject);
    key.key(Key(names.len() as u128));
    scope.hash_names(names, &mut key);
    key.build()
}
