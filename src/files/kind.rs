//! What a file is, for saying so when it stands where another kind should.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Kind {
    #[strum(to_string = "a table")]
    Table,
    #[strum(to_string = "a workbook")]
    Workbook,
    #[strum(to_string = "a workbook of a kind that cannot be read")]
    OtherWorkbook,
    #[strum(to_string = "a PDF")]
    Pdf,
    #[strum(to_string = "a document")]
    Document,
    #[strum(to_string = "an archive")]
    Archive,
    #[strum(to_string = "a picture")]
    Picture,
    #[strum(to_string = "a picture of a kind that cannot be read")]
    OtherPicture,
    #[strum(to_string = "an SVG drawing")]
    Drawing,
}

impl Kind {
    /// `extension` is in lower case.
    pub fn by_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "csv" | "tsv" | "tab" => Self::Table,
            "xlsx" | "xlsm" | "xltx" | "ods" | "ots" => Self::Workbook,
            "xls" | "xlsb" | "numbers" | "fods" | "gsheet" => Self::OtherWorkbook,
            "pdf" => Self::Pdf,
            "docx" | "doc" | "odt" | "rtf" | "pages" | "pptx" | "ppt" | "odp" | "odg" | "pub" => {
                Self::Document
            }
            "zip" | "7z" | "rar" | "tar" | "tgz" => Self::Archive,
            "png" | "jpg" | "jpeg" | "webp" | "gif" => Self::Picture,
            "tif" | "tiff" | "bmp" | "heic" | "avif" | "psd" | "xcf" | "ai" | "eps" => {
                Self::OtherPicture
            }
            "svg" | "svgz" => Self::Drawing,
            _ => return None,
        })
    }

    /// Knows only the kinds that are not text.
    pub fn by_content(bytes: &[u8]) -> Option<Self> {
        let has = |part: &str| memchr::memmem::find(bytes, part.as_bytes()).is_some();
        Some(match bytes {
            [b'%', b'P', b'D', b'F', b'-', ..] => Self::Pdf,
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Self::Picture,
            [b'P', b'K', 3, 4, ..] if has("xl/workbook") || has("opendocument.spreadsheet") => {
                Self::Workbook
            }
            [b'P', b'K', 3, 4, ..] if has("word/document") || has("opendocument.") => {
                Self::Document
            }
            [b'P', b'K', 3, 4, ..] => Self::Archive,
            _ => return None,
        })
    }
}
