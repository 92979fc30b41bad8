//! Names a file below a deck's root, in the same way on every system.

use std::path::{Component, Path};
use std::sync::Arc;

/// Starts the first part of a path that is not under the root. No file's name holds it.
const MOUNT: char = '\0';

/// A path from the root, with `/` between its parts and no `.` or `..` among them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FilePath(Arc<str>);

impl FilePath {
    pub fn root() -> Self {
        Self("".into())
    }

    /// The top of some files that are kept apart from the root's.
    pub(super) fn mount(name: &str) -> Self {
        Self(format!("{MOUNT}{name}").into())
    }

    /// The name of the mount that this is under, and the path from its top.
    pub(super) fn mounted(&self) -> Option<(&str, Self)> {
        let path = self.0.strip_prefix(MOUNT)?;
        let (name, inside) = path.split_once('/').unwrap_or((path, ""));
        Some((name, Self(inside.into())))
    }

    pub fn is_mounted(&self) -> bool {
        self.0.starts_with(MOUNT)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The extension in lower case, without its dot.
    pub fn extension(&self) -> String {
        let (_, extension) = self.file_name().rsplit_once('.').unwrap_or_default();
        extension.to_lowercase()
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.split('/').filter(|part| !part.is_empty())
    }

    pub fn parent(&self) -> Self {
        Self(self.0.rsplit_once('/').unwrap_or_default().0.into())
    }

    pub(super) fn join(&self, name: &str) -> Self {
        let parts: Vec<_> = self.parts().chain([name]).collect();
        Self(parts.join("/").into())
    }

    /// Where `relative` leads from this folder, unless that is outside the root.
    pub(super) fn follow(&self, relative: &str) -> Option<Self> {
        if is_absolute(relative) {
            return None;
        }
        // On Windows a part such as `C:` would start again from another drive.
        let is_name =
            |part| (Path::new(part).components()).all(|c| matches!(c, Component::Normal(_)));
        let mut parts: Vec<&str> = self.parts().collect();
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop().filter(|top| !top.starts_with(MOUNT))?,
                _ if is_name(part) && !part.starts_with(MOUNT) => parts.push(part),
                _ => return None,
            }
        }
        Some(Self(parts.join("/").into()))
    }
}

/// Whether a path starts from the top of a disk, on any system.
pub(super) fn is_absolute(path: &str) -> bool {
    matches!(
        path.as_bytes(),
        [b'/', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]
    )
}
