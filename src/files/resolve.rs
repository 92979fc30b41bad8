//! Turns a path as someone wrote it into a file under the root.

use std::path::{Component, Path};

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{FilePath, Files, Root, below};
use crate::base::diagnostic::{Code, Diagnostic, nearest};

impl Files {
    /// Finds the file or folder that `written` names, relative to the file `from`.
    ///
    /// Backslashes, `%20`, letter case and the two Unicode forms of an accent are all forgiven, so
    /// that a deck made on one system opens on another.
    pub fn resolve(&self, from: &FilePath, written: &str) -> Result<FilePath, Diagnostic> {
        let plain = written.trim().replace('\\', "/");
        let wanted = self.wanted(from, &plain)?;
        if let Some(found) = self.find(&FilePath::root(), wanted.as_str()) {
            return Ok(found);
        }
        let decoded = percent_decode_str(&plain)
            .decode_utf8_lossy()
            .replace('\\', "/");
        let decoded = self.wanted(from, &decoded)?;
        self.find(&FilePath::root(), decoded.as_str())
            .ok_or_else(|| self.missing(&decoded))
    }

    /// The path that `plain` spells, whether or not anything is there.
    fn wanted(&self, from: &FilePath, plain: &str) -> Result<FilePath, Diagnostic> {
        let local = plain.strip_prefix("file://").unwrap_or(plain);
        if local.contains("://") {
            return Err(Diagnostic::error(
                Code::OutsideRoot,
                format!("`{plain}` is a web address"),
            )
            .hint("nothing is fetched: save the file in the deck's folder, and name it there"));
        }
        let mut parts: Vec<&str> = from.parts().collect();
        parts.pop();
        let relative = self.strip_root(local).map_or(Ok(local), |inside| {
            parts.clear();
            inside.ok_or_else(|| outside(plain))
        })?;
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop().ok_or_else(|| outside(plain))?,
                // On Windows a part such as `C:` would start again from another drive.
                _ if !Path::new(part)
                    .components()
                    .all(|c| matches!(c, Component::Normal(_))) =>
                {
                    return Err(outside(plain));
                }
                _ => parts.push(part),
            }
        }
        Ok(FilePath(parts.join("/").into()))
    }

    /// For an absolute path, the part of it below the root, if it is below the root.
    fn strip_root<'a>(&self, path: &'a str) -> Option<Option<&'a str>> {
        let has_drive = matches!(path.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]);
        (has_drive || path.starts_with('/')).then(|| match &self.root {
            Root::Folder { real, .. } => Path::new(path).strip_prefix(real).ok()?.to_str(),
            Root::Embedded => None,
        })
    }

    /// Looks below `folder` for `path`, or for the only file that differs from it in case or form.
    pub fn find(&self, folder: &FilePath, path: &str) -> Option<FilePath> {
        let folded = |name: &str| name.to_lowercase().nfc().collect::<String>();
        path.split('/')
            .filter(|part| !part.is_empty())
            .try_fold(folder.clone(), |folder, part| {
                let exact = folder.join(part);
                if self.exists(&exact) {
                    return Some(exact);
                }
                let mut alike = self.entries(&folder);
                alike.retain(|name| folded(name) == folded(part));
                (alike.len() == 1).then(|| folder.join(&alike[0]))
            })
    }

    fn missing(&self, path: &FilePath) -> Diagnostic {
        if let Root::Folder { real, .. } = &self.root {
            self.touch(below(real, path));
        }
        let (folder, name) = path
            .as_str()
            .rsplit_once('/')
            .unwrap_or(("", path.as_str()));
        let neighbours = self.entries(&FilePath(folder.into()));
        let hint = match nearest(name, neighbours.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "a path starts from the folder of the file that names it".into(),
        };
        Diagnostic::error(
            Code::FileMissing,
            format!("cannot find `{}`", self.name(path)),
        )
        .hint(hint)
    }
}

pub(super) fn outside(path: &str) -> Diagnostic {
    Diagnostic::error(
        Code::OutsideRoot,
        format!("`{path}` leads outside the deck's folder"),
    )
    .hint("copy the file into the deck's folder, or allow a wider one with `--root`")
}
