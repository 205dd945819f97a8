use ninefold_syntax::pattern::{Machine, compile};
use std::collections::BTreeSet;

fn accepts(machine: &Machine, numbers: &[u8]) -> bool {
    let mut states: BTreeSet<u32> = machine.starts.iter().copied().collect();
    for number in numbers {
        let moves = states.iter().flat_map(|&state| &machine.moves[state as usize]);
        states = moves.filter(|(numbers, _)| numbers >> number & 1 == 1).map(|&(_, to)| to).collect();
    }
    states.iter().any(|&state| machine.accepts[state as usize])
}

/// A random pattern over 1 and 2, with every list of up to five numbers that it matches.
fn random_pattern(random: &mut fastrand::Rng, depth: u32) -> (String, BTreeSet<Vec<u8>>) {
    let product = |a: &BTreeSet<Vec<u8>>, b: &BTreeSet<Vec<u8>>| -> BTreeSet<Vec<u8>> {
        a.iter().flat_map(|a| b.iter().map(move |b| [&a[..], b].concat())).filter(|list| list.len() <= 5).collect()
    };
    if depth == 0 {
        let atoms = [("1", vec![vec![1]]), ("[^1]", vec![vec![2]]), (".", vec![vec![1], vec![2]]), ("", vec![vec![]])];
        let (text, lists) = random.choice(atoms).unwrap();
        return (text.into(), lists.into_iter().collect());
    }
    let ((a, left), (b, right)) = (random_pattern(random, depth - 1), random_pattern(random, depth - 1));
    match random.u8(..3) {
        0 => (format!("{a}{b}"), product(&left, &right)),
        1 => (format!("({a}|{b})"), &left | &right),
        _ => {
            let repeats = [("*", 0..=5), ("+", 1..=5), ("?", 0..=1), ("{0}", 0..=0), ("{2,}", 2..=5), ("{1,3}", 1..=3)];
            let (sign, counts) = random.choice(repeats).unwrap();
            let power = |count| (0..count).fold(BTreeSet::from([vec![]]), |lists, _| product(&lists, &left));
            (format!("({a}){sign}"), counts.flat_map(power).collect())
        }
    }
}

#[test]
fn machines_accept_exactly_what_patterns_spell_out() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let (pattern, matching) = random_pattern(&mut random, 3);
        let machine = compile(&pattern).unwrap();
        for (length, bits) in (0..=5).flat_map(|length| (0..1_u8 << length).map(move |bits| (length, bits))) {
            let list: Vec<u8> = (0..length).map(|i| 1 + (bits >> i & 1)).collect();
            assert_eq!(accepts(&machine, &list), matching.contains(&list), "{pattern} on {list:?}");
        }
    }
}

#[test]
fn classes_cover_all_sixty_four_numbers() {
    let cases = [(".", u64::MAX), ("[^0]", !1), ("[2-4A]", 0b100_0001_1100), ("z", 1 << 35), ("[9-B]", 0b111 << 9)];
    for (pattern, numbers) in cases {
        assert_eq!(compile(pattern).unwrap().moves[0], [(numbers, 1)], "{pattern}");
    }
}

#[test]
fn bad_patterns_name_their_fault() {
    let deep = "(".repeat(10_000);
    let cases = [
        ("(1", "never closed"),
        ("1)", "closes nothing"),
        ("[1", "never closed"),
        ("[3-1]", "backwards"),
        ("*", "nothing to repeat"),
        ("^1", "no meaning"),
        ("1{3,2}", "backwards"),
        ("1{,2}", "is written"),
        ("1{99999999999}", "at most"),
        ("((){1000}){1000}{1000}", "too large"),
        ("(1{1000}){1000}", "too large"),
        (&deep, "too deeply"),
    ];
    for (pattern, fault) in cases {
        assert!(compile(pattern).unwrap_err().contains(fault), "{pattern}");
    }
}
