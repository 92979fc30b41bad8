//! One key of the deck file: absent, faulty, or given in some place.

use crate::base::diagnostic::{Place, Placed};

/// One key of a table.
#[derive(Clone, Debug, Default)]
pub(crate) enum Setting<T> {
    #[default]
    Absent,
    /// Written wrongly. That has been reported, so its absence is not.
    Faulty,
    Given(Placed<T>),
}

impl<T> Setting<T> {
    pub fn placed(&self) -> Option<&Placed<T>> {
        match self {
            Self::Given(placed) => Some(placed),
            _ => None,
        }
    }

    pub fn get(&self) -> Option<&T> {
        self.placed().map(|placed| &placed.value)
    }

    pub fn place(&self) -> Option<&Place> {
        self.placed().map(|placed| &placed.place)
    }

    /// Something made of the value, in the same place.
    pub fn map<'a, U>(&'a self, make: impl FnOnce(&'a T) -> U) -> Setting<U> {
        match self {
            Self::Absent => Setting::Absent,
            Self::Faulty => Setting::Faulty,
            Self::Given(Placed { value, place }) => Setting::Given(Placed {
                value: make(value),
                place: place.clone(),
            }),
        }
    }

    pub(super) fn into_placed(self) -> Option<Placed<T>> {
        match self {
            Self::Given(placed) => Some(placed),
            _ => None,
        }
    }

    pub fn take(&mut self) -> Option<T> {
        Some(std::mem::take(self).into_placed()?.value)
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn is_faulty(&self) -> bool {
        matches!(self, Self::Faulty)
    }

    /// This key, or `other` if this one was not written.
    pub fn or<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.is_absent() { other } else { self }
    }
}
