//! Opens each template, part and picture once.

use std::sync::Arc;

use super::memo::Memo;
use crate::base::cache::{Cache, Key, KeyBuilder};
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::deck::Paths;
use crate::expr::{Interpolation, Scope};
use crate::files::{self, FilePath, Files, Sought};
use crate::pictures::{Album, Picture};
use crate::template::node::Node;
use crate::template::read::{Document, Names, Plan};

const CACHED_BYTES: usize = 16 << 20;
/// Parsed SVG takes about this many times the room of its text.
const PARSED_GROWTH: usize = 4;

#[derive(Clone)]
pub(in crate::template) enum Asset {
    Svg(Arc<Document>),
    Picture(Arc<Picture>),
}

/// Another file, filled in.
#[derive(Clone)]
pub(super) struct Included {
    pub node: Arc<Node>,
    pub names: Vec<Arc<Names>>,
    pub remarks: Vec<Arc<[Diagnostic]>>,
}

pub(in crate::template) struct Library {
    files: Arc<Files>,
    starts: Arc<Paths>,
    album: Arc<Album>,
    paths: Cache<Result<FilePath, Diagnostic>>,
    assets: Cache<Result<Asset, Diagnostic>>,
    plans: Cache<Result<Arc<Plan>, Vec<Diagnostic>>>,
    pub(super) included: Memo<Included>,
    /// Drawings, ready to be put in an `<image>`'s frame.
    pub(super) contents: Cache<Arc<Node>>,
}

impl Library {
    pub fn new(files: Arc<Files>, starts: Arc<Paths>, album: Arc<Album>) -> Self {
        Self {
            files,
            starts,
            album,
            paths: Cache::new(4096, |_| 1),
            assets: Cache::new(CACHED_BYTES, |asset| match asset {
                Ok(Asset::Svg(document)) => document.bytes * PARSED_GROWTH,
                Ok(Asset::Picture(picture)) => picture.weight(),
                Err(_) => 1024,
            }),
            plans: Cache::new(CACHED_BYTES, |plan| {
                plan.as_ref()
                    .map_or(1024, |plan| plan.bytes * PARSED_GROWTH)
            }),
            included: Memo::new(CACHED_BYTES, |included| included.node.bytes),
            contents: Cache::new(CACHED_BYTES / 16, |content| content.bytes),
        }
    }

    /// The file that an `href` in `from` leads to. `is_worked_out` if values have gone into it.
    pub fn resolve(
        &self,
        from: &FilePath,
        written: &str,
        is_worked_out: bool,
    ) -> Result<FilePath, Diagnostic> {
        let key = (Key::of(from.as_str()).and(Key::of(written))).and(Key(is_worked_out.into()));
        let find = if is_worked_out {
            Paths::worked_out
        } else {
            Paths::fixed
        };
        (self.paths).get_or_make(key, || {
            find(&self.starts, &self.files, from, written, Sought::Picture)
        })
    }

    pub fn open(&self, path: &FilePath) -> Result<Asset, Diagnostic> {
        self.assets.get_or_make(Key::of(path.as_str()), || {
            let stamp = self.album.is_lasting().then(|| self.files.stamp(path));
            if let Some(known) = stamp.flatten().and_then(|stamp| self.album.find(stamp)) {
                return Ok(Asset::Picture(known));
            }
            let (files, own) = (self.files.clone(), path.clone());
            let (name, bytes) = (files.name(path), files.read(path)?);
            let opened = asset(name, bytes, &path.extension(), |picture| {
                (picture.among(&self.album.recent)).read_again_with(move || files.read(&own))
            })?;
            if let (Some(stamp), Asset::Picture(picture)) = (stamp.flatten(), &opened) {
                self.album.keep(stamp, picture);
            }
            Ok(opened)
        })
    }

    /// Opens the picture in a `data:` address.
    pub fn unpack(&self, key: Key, address: &str, place: &Place) -> Result<Asset, Diagnostic> {
        self.assets.get_or_make(key, || {
            let url = data_url::DataUrl::process(address).ok();
            let decoded = url.and_then(|url| {
                Some((url.decode_to_vec().ok()?.0, url.mime_type().subtype.clone()))
            });
            let (bytes, kind) = decoded.ok_or_else(|| {
                Diagnostic::error(Code::FileDamaged, "this embedded picture is damaged")
                    .hint("embed it again, or link to its file")
            })?;
            let name = format!("embedded at {place}").into();
            asset(name, bytes, &kind, |picture| {
                picture.among(&self.album.recent)
            })
        })
    }

    /// The plan of a document, or of one part of it, for the classes that this card gives it.
    pub fn plan(
        &self,
        file: Key,
        document: &Document,
        part: Option<&str>,
        scope: &Scope,
    ) -> Result<Arc<Plan>, Vec<Diagnostic>> {
        let render = |(class, place): &(Interpolation, Arc<Place>)| {
            class
                .render(scope)
                .map_err(|fault| vec![fault.at((**place).clone())])
        };
        let classes: Vec<String> = document
            .classes
            .iter()
            .map(render)
            .collect::<Result<_, _>>()?;
        let mut key = KeyBuilder::new();
        key.key(file);
        classes
            .iter()
            .map(String::as_str)
            .chain(part)
            .for_each(|text| key.text(text));
        self.plans
            .get_or_make(key.build(), || document.plan(&classes, part).map(Arc::new))
    }
}

fn asset(
    name: Arc<str>,
    bytes: Vec<u8>,
    extension: &str,
    settle: impl FnOnce(Picture) -> Picture,
) -> Result<Asset, Diagnostic> {
    if Picture::is_one(&bytes) || ["png", "jpg", "jpeg", "webp", "gif", "pdf"].contains(&extension)
    {
        Ok(Asset::Picture(Arc::new(settle(Picture::new(name, bytes)?))))
    } else {
        let decoded = files::decode(name, bytes)?;
        let mut document = Document::parse(&decoded.source)?;
        document.remarks.extend(decoded.warning());
        Ok(Asset::Svg(Arc::new(document)))
    }
}
