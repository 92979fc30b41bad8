//! Remembers recent results within one run, up to a set weight, so that memory stays flat.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::locked;

/// A hash of everything that a value depends on. It is the same in every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Key(pub u128);

impl Key {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxh3_128(bytes.as_ref()))
    }

    pub fn and(self, other: Self) -> Self {
        Self::of([self.0.to_le_bytes(), other.0.to_le_bytes()].as_flattened())
    }

    pub fn and_numbers(self, numbers: &[f32]) -> Self {
        self.and(Self::of(bytemuck::cast_slice::<f32, u8>(numbers)))
    }

    /// Enough of the key to tell apart the things in one file.
    pub fn short(self) -> String {
        format!("{:012x}", self.0 >> 80)
    }
}

/// Collects what a [`Key`] is made from.
#[derive(Default)]
pub(crate) struct KeyBuilder(Vec<u8>);

impl KeyBuilder {
    pub fn new() -> Self {
        Self(Vec::with_capacity(256))
    }

    pub fn text(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
        // No UTF-8 text holds this byte, so two texts cannot run together.
        self.0.push(0xff);
    }

    pub fn key(&mut self, key: Key) {
        self.0.extend_from_slice(&key.0.to_le_bytes());
    }

    pub fn numbers(&mut self, numbers: &[f32]) {
        self.0.extend_from_slice(bytemuck::cast_slice(numbers));
    }

    pub fn build(&self) -> Key {
        Key::of(&self.0)
    }
}

impl std::hash::Hasher for KeyBuilder {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.build().0 as u64
    }
}

type Slot<V> = Arc<OnceLock<V>>;

/// Keeps what was used lately. When the young generation is full, the old one is dropped.
pub(crate) struct Cache<V> {
    generations: Mutex<Generations<V>>,
    capacity: usize,
    weigh: fn(&V) -> usize,
}

struct Generations<V> {
    young: FxHashMap<Key, Slot<V>>,
    old: FxHashMap<Key, Slot<V>>,
    weight: usize,
}

impl<V: Clone> Cache<V> {
    /// A cache that holds about twice `capacity` at most, as `weigh` counts it.
    pub fn new(capacity: usize, weigh: fn(&V) -> usize) -> Self {
        let generations = Generations {
            young: FxHashMap::default(),
            old: FxHashMap::default(),
            weight: 0,
        };
        Self {
            generations: Mutex::new(generations),
            capacity,
            weigh,
        }
    }

    pub fn get(&self, key: Key) -> Option<V> {
        let generations = locked(&self.generations);
        if let Some(slot) = generations.young.get(&key) {
            return slot.get().cloned();
        }
        let value = generations.old.get(&key)?.get()?.clone();
        drop(generations);
        Some(self.get_or_make(key, || value))
    }

    /// Makes the value unless it is there. Other threads that want it wait, so `make` must not ask
    /// for the same key.
    pub fn get_or_make(&self, key: Key, make: impl FnOnce() -> V) -> V {
        let mut generations = locked(&self.generations);
        let Generations { young, old, .. } = &mut *generations;
        let mut is_new = false;
        let slot = Arc::clone(young.entry(key).or_insert_with(|| {
            is_new = true;
            old.remove(&key).unwrap_or_default()
        }));
        drop(generations);
        let value = slot.get_or_init(make).clone();
        if is_new {
            // One huge value must not push out everything that is used along with it.
            self.add_weight((self.weigh)(&value).min(self.capacity / 4));
        }
        value
    }

    fn add_weight(&self, weight: usize) {
        let mut generations = locked(&self.generations);
        generations.weight += weight;
        if generations.weight > self.capacity {
            generations.weight = 0;
            let young = std::mem::take(&mut generations.young);
            let dropped = std::mem::replace(&mut generations.old, young);
            drop(generations);
            drop(dropped);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_use_stays_and_the_rest_goes() {
        let cache = Cache::new(8, |_| 1);
        let mut made = 0;
        for turn in 1..100 {
            cache.get_or_make(Key(0), || made += 1);
            cache.get_or_make(Key(turn), || ());
        }
        assert_eq!(made, 1);
        assert_eq!(cache.get(Key(1)), None);
        assert_eq!(cache.get(Key(99)), Some(()));
    }
}
