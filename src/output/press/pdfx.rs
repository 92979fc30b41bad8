//! The document around the pages: what PDF/X-1a:2003 asks for, and printpdf's slips mended.

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use printpdf::{CustomPdfConformance, PdfConformance, PdfDocument, PdfSaveOptions};

use super::content::image_name;
use super::profile::Profile;
use crate::base::units::{Length, Rect, Size};

const STANDARD: &str = "PDF/X-1a:2003";

/// A page whose content and images are in the file already.
pub(super) struct Written {
    pub size: Size,
    pub trim_box: Option<Rect>,
    pub bleed_box: Option<Rect>,
    pub content: ObjectId,
    pub images: Vec<ObjectId>,
}

/// The rest of the file, with its objects numbered from `first_number`.
pub(super) fn assemble(
    title: &str,
    pages: &[Written],
    profile: &Profile,
    first_number: u32,
) -> lopdf::Result<Document> {
    let mut document = PdfDocument::new(title);
    let info = &mut document.metadata.info;
    // printpdf's own X-1a setting adds XMP that is not well formed, and the standard needs none.
    info.conformance = PdfConformance::Custom(CustomPdfConformance {
        identifier: STANDARD.into(),
        requires_icc_profile: true,
        ..CustomPdfConformance::default()
    });
    info.creator = "deckpress".into();
    info.producer = "printpdf".into();
    let mut document = document.to_lopdf_document(&PdfSaveOptions::default(), &mut Vec::new());
    mend_intent(&mut document, profile)?;
    let info = document.trailer.get(b"Info")?.as_reference()?;
    let info = document.get_dictionary_mut(info)?;
    info.set("GTS_PDFXConformance", Object::string_literal(STANDARD));
    for empty in ["Author", "Subject", "Identifier", "Keywords"] {
        info.remove(empty.as_bytes());
    }
    document.compress();
    document.prune_objects();
    document.renumber_objects_with(first_number);

    let tree = document.catalog()?.get(b"Pages")?.as_reference()?;
    let add = |page| document.add_object(page_dictionary(page, tree)).into();
    let kids: Vec<Object> = pages.iter().map(add).collect();
    let tree = document.get_dictionary_mut(tree)?;
    tree.set("Count", kids.len() as i64);
    tree.set("Kids", kids);
    Ok(document)
}

/// printpdf's own has no BleedBox, and has a TrimBox's size where its far corner belongs.
fn page_dictionary(page: &Written, parent: ObjectId) -> Dictionary {
    let whole = Rect::at_origin(page.size);
    let edges = |rect: Option<Rect>| -> Vec<Object> {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = rect.unwrap_or(whole);
        // Rounding error must not put a box outside the page, which a preflight would refuse.
        let rounded =
            |edge: Length| Object::Real(((edge.to_pt() * 1e3).round() / 1e3 + 0.0) as f32);
        [left, whole.bottom - bottom, right, whole.bottom - top]
            .map(rounded)
            .into()
    };
    // With only its own images, a page that the shop takes out does not bring the whole deck along.
    let images = page
        .images
        .iter()
        .map(|&id| (image_name(id), Object::Reference(id)));
    dictionary! {
        "Type" => "Page",
        "Parent" => parent,
        "MediaBox" => edges(None),
        "BleedBox" => edges(page.bleed_box),
        "TrimBox" => edges(page.trim_box),
        "Resources" => dictionary! { "XObject" => images.collect::<Dictionary>() },
        "Contents" => page.content,
    }
}

/// printpdf calls the profile `DestinationOutputProfile`, where PDF says `DestOutputProfile`.
fn mend_intent(document: &mut Document, profile: &Profile) -> lopdf::Result<()> {
    let intents = document
        .catalog_mut()?
        .get_mut(b"OutputIntents")?
        .as_array_mut()?;
    let intent = intents[0].as_dict_mut()?;
    let id = intent.get(b"DestinationOutputProfile")?.as_reference()?;
    intent.remove(b"DestinationOutputProfile");
    intent.remove(b"License");
    intent.set("DestOutputProfile", id);
    if profile.place.is_some() {
        intent.remove(b"RegistryName");
        intent.set(
            "OutputConditionIdentifier",
            Object::string_literal("Custom"),
        );
        intent.set("OutputCondition", lopdf::text_string(&profile.name()));
        intent.set("Info", lopdf::text_string(&profile.name()));
    }
    document.set_object(
        id,
        Stream::new(dictionary! { "N" => 4 }, profile.bytes.clone()),
    );
    Ok(())
}
