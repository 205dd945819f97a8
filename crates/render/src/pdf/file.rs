//! The objects of a PDF file: its pages and its font.

use super::page::{FONT, Page, opacity_name};
use crate::font::{self, FACE};
use crate::geometry::Size;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use std::collections::BTreeMap;
use ttf_parser::GlyphId;

const COMPRESSION: u8 = 6;
const FONT_NAME: Name = Name(b"NinefoldSans");
/// A text's codes are the font's own glyph numbers.
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) fn write(pages: Vec<Page>, paper: Size, title: Option<&str>, author: Option<&str>) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalogue, tree, information] = [(); 3].map(|()| next.bump());
    let characters = pages.iter().flat_map(|page| page.characters.clone()).collect();
    let font = write_font(&mut pdf, &mut next, &characters);
    let mut kids = Vec::new();
    for page in pages {
        let (id, content) = (next.bump(), next.bump());
        kids.push(id);
        pdf.stream(content, &compress_to_vec_zlib(&page.content.finish(), COMPRESSION)).filter(Filter::FlateDecode);
        let mut writer = pdf.page(id);
        writer.parent(tree).media_box(Rect::new(0.0, 0.0, paper.width as f32, paper.height as f32)).contents(content);
        let mut resources = writer.resources();
        resources.fonts().pair(FONT, font);
        let mut states = resources.ext_g_states();
        for opacities in page.opacities {
            let [fill, stroke] = opacities.map(|opacity| f32::from(opacity) / 255.0);
            let mut state = states.insert(Name(opacity_name(opacities).as_bytes())).dict();
            state.pair(Name(b"ca"), fill).pair(Name(b"CA"), stroke);
        }
    }
    pdf.catalog(catalogue).pages(tree);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    let mut information = pdf.document_info(information);
    information.producer(TextStr("Ninefold"));
    if let Some(title) = title {
        information.title(TextStr(title));
    }
    if let Some(author) = author {
        information.author(TextStr(author));
    }
    information.finish();
    pdf.finish()
}

/// The font is small enough to embed whole. It has 1,000 units to the em, as PDF expects of widths.
fn write_font(pdf: &mut Pdf, next: &mut Ref, characters: &BTreeMap<u16, char>) -> Ref {
    let [font, glyphs, descriptor, meanings, file] = [(); 5].map(|()| next.bump());
    let mut top = pdf.type0_font(font);
    top.base_font(FONT_NAME).encoding_predefined(Name(b"Identity-H")).descendant_font(glyphs).to_unicode(meanings);
    top.finish();

    let mut cid = pdf.cid_font(glyphs);
    cid.subtype(CidFontType::Type2).base_font(FONT_NAME).system_info(IDENTITY).font_descriptor(descriptor);
    cid.cid_to_gid_map_predefined(Name(b"Identity"));
    let (mut widths, mut map) = (cid.widths(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
    for (&glyph, &character) in characters {
        widths.same(glyph, glyph, (font::advance(GlyphId(glyph)) * 1000.0).round() as f32);
        map.pair(glyph, character);
    }
    widths.finish();
    cid.finish();
    pdf.cmap(meanings, &map.finish());

    let extent = FACE.global_bounding_box();
    pdf.font_descriptor(descriptor)
        .name(FONT_NAME)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(extent.x_min.into(), extent.y_min.into(), extent.x_max.into(), extent.y_max.into()))
        .italic_angle(0.0)
        .ascent(FACE.ascender().into())
        .descent(FACE.descender().into())
        .cap_height((font::CAPITAL * 1000.0) as f32)
        .stem_v(110.0)
        .font_file2(file);
    let packed = compress_to_vec_zlib(font::FILE, COMPRESSION);
    pdf.stream(file, &packed).filter(Filter::FlateDecode).pair(Name(b"Length1"), font::FILE.len() as i32);
    font
}
