//! The only reader of a deck's files.
//!
//! Takes a root folder, files in memory, or the files embedded in the program. Gives bytes and
//! decoded text, and nothing from outside the root.

mod decode;
pub(crate) mod embedded;
mod folder;
mod kind;
mod listing;
mod locate;
mod memory;
mod mounts;
mod path;
mod root;
mod store;

pub(crate) use decode::decode;
pub(crate) use kind::Kind;
pub(crate) use locate::{DECK_FILE, Located, ROOT_MARKER, in_memory, locate, locate_to_change};
pub(crate) use mounts::built_in_file;
pub(crate) use path::FilePath;
pub(crate) use root::{Files, Sought};
