//! The version of the `.nine` format.

use crate::{Diagnostic, FileId, Span};

/// The newest version that this Ninefold reads. A file that names none has version 1.
pub const VERSION: i64 = 1;

pub fn too_new(version: i64, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this file was made by a newer Ninefold: it has format version {version}"))
        .hint(format!("this Ninefold reads version {VERSION}; install a newer one"))
}

/// The error for a text that names a newer version. It goes by lines, as such a text may not even split into tokens.
pub fn find_newer(text: &str, file: FileId) -> Option<Diagnostic> {
    let mut end = 0;
    text.split_inclusive('\n').find_map(|line| {
        end += line.len();
        let rest = line.strip_prefix("version")?;
        let rest = rest.trim_start().strip_prefix(':')?.trim_start();
        let number = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
        let start = (end - rest.len()) as u32;
        let version = number.parse().ok().filter(|&version| version > VERSION)?;
        Some(too_new(version, Span { file, start, end: start + number.len() as u32 }))
    })
}
