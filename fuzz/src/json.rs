//! Mutations for formats that are JSON inside a compressed link, where a changed byte seldom gets past the wrapping.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

/// Mostly changes JSON as a tree, or unpacks a link so that later rounds can. Otherwise it changes bytes.
pub fn mutate(data: &mut [u8], size: usize, room: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|_| random.u8(..4) > 0);
    match text.and_then(|text| changed(text, &mut random).or_else(|| unpacked(text).filter(|_| random.bool()))) {
        Some(text) if text.len() <= room.min(data.len()) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => fuzzer_mutate(data, size, room),
    }
}

fn unpacked(link: &str) -> Option<String> {
    let payload = link[link.find("N4I").or_else(|| Some(link.find("/scl")? + 4))?..]
        .trim()
        .replace("%2B", "+")
        .replace("%2F", "/")
        .replace("%3D", "");
    String::from_utf16(&lz_str::decompress_from_base64(&payload.replace('-', "/"))?).ok()
}

fn changed(text: &str, random: &mut Rng) -> Option<String> {
    let mut document: Value = serde_json::from_str(text).ok()?;
    let donor = somewhere(&mut document, random).clone();
    match (somewhere(&mut document, random), random.u8(..8)) {
        (Value::Array(items), 0..=1) if !items.is_empty() => drop(items.remove(random.usize(..items.len()))),
        (Value::Array(items), 2..4) if !items.is_empty() => items.push(items[random.usize(..items.len())].clone()),
        (Value::Array(items), 4) => items.truncate(random.usize(..3)),
        (Value::Array(items), 5) => random.shuffle(items),
        (Value::Object(fields), 0..3) => fields.retain(|_, _| random.u8(..4) > 0),
        (Value::Object(fields), 3..6) => fields.extend(donor.as_object().cloned().unwrap_or_default()),
        (Value::Number(number), 0..=4) => {
            let step = [-1.0, 1.0, 0.5, -0.5, 9.0, 0.01][random.usize(..6)];
            let sum = number.as_f64()? + step;
            *number = if sum.fract() == 0.0 { (sum as i64).into() } else { serde_json::Number::from_f64(sum)? };
        }
        (Value::String(text), 0..=4) => {
            let mut bytes = std::mem::take(text).into_bytes();
            let size = bytes.len();
            bytes.resize(size + 16, b' ');
            let size = fuzzer_mutate(&mut bytes, size, size + 16);
            *text = String::from_utf8_lossy(&bytes[..size]).into_owned();
        }
        (place, 6) => *place = donor,
        (place, _) => *place = awkward(random),
    }
    Some(document.to_string())
}

/// A part of the document, as likely to be in a short list as in a long one.
fn somewhere<'a>(value: &'a mut Value, random: &mut Rng) -> &'a mut Value {
    let children = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len())).unwrap_or(0);
    if children == 0 || random.u8(..5) == 0 {
        return value;
    }
    let place = random.usize(..children);
    let child = match value {
        Value::Array(items) => items.get_mut(place),
        other => other.as_object_mut().and_then(|fields| fields.values_mut().nth(place)),
    };
    somewhere(child.expect("it has so many children"), random)
}

fn awkward(random: &mut Rng) -> Value {
    let mut values = json!([
        null,
        true,
        false,
        0,
        -1,
        1,
        2,
        26,
        65,
        0.5,
        1e9,
        -1e9,
        4294967296u64,
        1e18,
        1e308,
        -1e308,
        1e-300,
        "",
        " ",
        "0",
        "-1",
        "NaN",
        "inf",
        "R0C0",
        "R1C1",
        "R99C1",
        "r1c1-r9c9",
        "{\"\\\n\r}",
        "é\u{2028}🐱",
        [],
        [[]],
        [null],
        [[0, 0]],
        {},
        [{}]
    ]);
    let count = values.as_array().map_or(1, Vec::len);
    values[random.usize(..count)].take()
}
