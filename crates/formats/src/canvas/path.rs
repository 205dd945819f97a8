//! SVG path data from another tool.

use crate::drawing::{Outline, Point};

/// The path with each unit `unit` cells long, as seen from `origin`. Like a browser, it stops at the first fault.
/// If it is one stroke of lines and curves, its ends and control points come too, where the path has them.
pub fn outline(data: &str, unit: f64, origin: Point) -> (Outline, Vec<Point>) {
    let is_plain =
        data.matches('M').count() == 1 && !data.contains(|c: char| c.is_alphabetic() && !"MLQCZ".contains(c));
    let mut points = Vec::new();
    let outline = read(data, unit, origin, |numbers| {
        points.extend(numbers.chunks_exact(2).map(|pair| origin.plus(pair[0] / 100.0, pair[1] / 100.0)));
    });
    points.extend(points.first().copied().filter(|_| data.contains('Z')));
    (outline, if is_plain { points } else { Vec::new() })
}

fn read(data: &str, unit: f64, origin: Point, mut visit: impl FnMut(&[f64])) -> Outline {
    let mut outline = Outline::default();
    let mut rest = data;
    let mut letter = ' ';
    loop {
        rest = rest.trim_start_matches(is_gap);
        if let Some(next) = rest.chars().next().filter(char::is_ascii_alphabetic) {
            (letter, rest) = (next, &rest[1..]);
        } else if letter.eq_ignore_ascii_case(&'z') {
            return outline;
        }
        // What each number is: a place across or down, a length, an angle or a flag.
        let roles = match letter.to_ascii_lowercase() {
            'm' => "xy",
            _ if outline.is_empty() => return outline,
            'l' | 't' => "xy",
            'h' => "x",
            'v' => "y",
            's' | 'q' => "xyxy",
            'c' => "xyxyxy",
            'a' => "llaffxy",
            'z' => "",
            _ => return outline,
        };
        let is_absolute = letter.is_ascii_uppercase() || outline.is_empty();
        let origin = if is_absolute { origin } else { Point::default() };
        let mut converted = |role| {
            let number = number(&mut rest, role == 'f')?;
            Some(match role {
                'x' => (number * unit - origin.x) * 100.0,
                'y' => (number * unit - origin.y) * 100.0,
                'l' => number * unit * 100.0,
                _ => number,
            })
        };
        let Some(numbers) = roles.chars().map(&mut converted).collect::<Option<Vec<_>>>() else { return outline };
        visit(&numbers);
        outline = outline.command(if is_absolute { letter.to_ascii_uppercase() } else { letter }, &numbers);
        letter = match letter {
            'M' => 'L',
            'm' => 'l',
            other => other,
        };
    }
}

fn is_gap(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// Takes a number off the text. Nothing need stand between two: `1.5.5-2` is three.
fn number(text: &mut &str, is_flag: bool) -> Option<f64> {
    let start = text.trim_start_matches(is_gap);
    let longest = start.bytes().take(if is_flag { 1 } else { 32 }).take_while(|byte| b"0123456789.+-eE".contains(byte));
    let (length, number) =
        (1..=longest.count()).rev().find_map(|length| Some((length, start[..length].parse().ok()?)))?;
    *text = &start[length..];
    Some(number)
}
