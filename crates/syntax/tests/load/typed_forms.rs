//! Files as people type and save them.

use crate::{TOUR, accepted, refused, shape};

fn meaning(text: &str) -> String {
    let mut program = accepted(text);
    program.sources.clear();
    shape(&program)
}

#[test]
fn each_form_means_what_the_clean_file_means() {
    let forms = [
        format!("\u{feff}{TOUR}"),
        TOUR.replace('\n', "\r\n"),
        TOUR.replace('\n', "\r"),
        TOUR.trim_end().to_owned(),
        TOUR.replace("  ", "\t"),
        TOUR.replace(": ", ":\u{a0}").replace("  ", "\u{a0}"),
        TOUR.replace("\"white\"", "“white”").replace("\"Someone\"", "\"Someone”").replace("\"grey\"", "„grey“"),
        TOUR.replace("6x6", "6×6").replace("2x3", "2 X 3"),
        TOUR.replace("6x6", "6 x 6").replace("2x3", "2X3"),
        TOUR.replace('-', "−").replace("<=", "≤").replace("!=", "≠"),
        TOUR.replace("r1c", "R1C"),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(meaning(form), meaning(TOUR), "form {index}");
    }
}

#[test]
fn curly_quotes_inside_a_text_stay() {
    assert_eq!(accepted("title: \"The “best” one\"").title.as_deref(), Some("The “best” one"));
}

#[test]
fn positions_count_lines_and_characters() {
    for end in ["\n", "\r\n", "\r"] {
        assert!(
            refused(&format!("\u{feff}# é{end}{end}require \"é\" == q")).to_string().starts_with("test.nine:3:16:")
        );
    }
}
