//! Writes a workbook of one sheet that any spreadsheet program opens.

use crate::workbooks::zip;

#[derive(Default)]
pub struct Xlsx {
    /// Style 1 has the first. A number is a built-in format's.
    pub formats: Vec<Result<u32, String>>,
    pub rows: String,
    /// The attributes of `calcPr`.
    pub calculation: &'static str,
    pub counts_from_1904: bool,
}

impl Xlsx {
    /// The style after the formats' strikes its text out.
    pub fn bytes(&self) -> Vec<u8> {
        const OPEN: &str = "http://schemas.openxmlformats.org";
        let main = format!("xmlns='{OPEN}/spreadsheetml/2006/main'");
        let kinds = format!("{OPEN}/officeDocument/2006/relationships");
        let links = |links: &[(&str, &str)]| {
            let link = |(kind, to): &(&str, &str)| {
                format!("<Relationship Id='{kind}' Type='{kinds}/{kind}' Target='{to}'/>")
            };
            let links = String::from_iter(links.iter().map(link));
            format!(
                "<Relationships xmlns='{OPEN}/package/2006/relationships'>{links}</Relationships>"
            )
        };
        let (mut codes, mut styles) = (String::new(), String::new());
        for (custom, format) in (164..).zip(&self.formats) {
            if let Err(code) = format {
                let code =
                    (code.replace('&', "&amp;").replace('<', "&lt;")).replace('\'', "&apos;");
                codes += &format!("<numFmt numFmtId='{custom}' formatCode='{code}'/>");
            }
            let id = format.as_ref().unwrap_or(&custom);
            styles += &format!("<xf numFmtId='{id}' fontId='0' applyNumberFormat='1'/>");
        }
        let styles = format!(
            "<styleSheet {main}><numFmts>{codes}</numFmts><fonts><font/><font><strike/></font></fonts>\
             <cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf numFmtId='0'/>{styles}<xf fontId='1'/></cellXfs></styleSheet>"
        );
        let book = format!(
            "<workbook {main} xmlns:r='{kinds}'><workbookPr date1904='{}'/>\
             <sheets><sheet name='Cards' sheetId='1' r:id='worksheet'/></sheets><calcPr {}/></workbook>",
            u8::from(self.counts_from_1904),
            self.calculation
        );
        let types = format!(
            "<Types xmlns='{OPEN}/package/2006/content-types'>\
             <Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>\
             <Default Extension='xml' ContentType='application/xml'/><Override PartName='/xl/workbook.xml' \
             ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml'/></Types>"
        );
        let sheet = format!(
            "<worksheet {main}><sheetData>{}</sheetData></worksheet>",
            self.rows
        );
        let parts = [("worksheet", "sheet.xml"), ("styles", "styles.xml")];
        zip(&[
            ("[Content_Types].xml", &types),
            (
                "_rels/.rels",
                &links(&[("officeDocument", "xl/workbook.xml")]),
            ),
            ("xl/workbook.xml", &book),
            ("xl/_rels/workbook.xml.rels", &links(&parts)),
            ("xl/styles.xml", &styles),
            ("xl/sheet.xml", &sheet),
        ])
    }
}
