//! Finishing a setter's draft.

use crate::{SEEDS, made, seeded, solutions};
use ninefold_setting::Role;
use ninefold_setting::generate::{Request, Symmetry};

const DRAFT: &str = "grid: 6x6
sudoku()
thermo([r1c1, r2c2, r3c3, r3c4, r2c5])
cage([r5c1, r5c2], 11)
givens(?)
? of cage(?area(2..3), ?)
? of whisper(?line(3..4))
";

#[test]
fn new_clues_keep_off_the_hand_set_ones_and_leave_them_necessary() {
    for seed in SEEDS {
        let made = made(DRAFT, &seeded(seed));
        assert_eq!(made.shortfalls, [""; 0], "{}", made.text);
        let (thermo, cages, grid) = (made.calls("thermo").concat(), made.calls("cage"), &made.program.grid);
        let new = [cages[1..].concat(), made.calls("whisper").concat()].concat();
        assert!(new.iter().all(|cell| !thermo.contains(cell) && !cages[0].contains(cell)), "{}", made.text);
        for step in made.calls("whisper").iter().flat_map(|line| line.windows(2)) {
            let crosses = |other: &[_]| other.iter().all(|&cell| step.iter().all(|&end| grid.adjacent(end, cell)));
            assert!(!thermo.windows(2).any(crosses), "{}", made.text);
        }
        for hand_set in [1, 2] {
            let mut without = made.program.clone();
            without.clues.remove(hand_set);
            assert_eq!(solutions(&without).len(), 2, "{}", made.text);
        }
    }
}

#[test]
fn the_setters_break_in_stays_the_way_in() {
    let draft = "grid: 6x6\nsudoku()\nthermo([r1c1, r2c2, r3c3, r3c4, r2c5, r1c6])\n? of cage(?area(2..3), ?)";
    for seed in SEEDS {
        let made = made(draft, &seeded(seed));
        let path = made.explained();
        let break_in = path.steps.iter().find(|step| step.role == Role::BreakIn).unwrap();
        assert!(break_in.clues.iter().any(|clue| clue.rule == "thermo"), "{}", made.text);
    }
}

#[test]
fn no_image_of_a_given_falls_on_one_of_the_setters() {
    for seed in 1..4 {
        let request = Request { symmetry: Some(Symmetry::HalfTurn), ..seeded(seed) };
        let made = made("grid: 4x4\nsudoku()\ngivens({r1c1: 1, r1c2: 2})\ngivens(?)", &request);
        assert!(["r1c1", "r1c2"].iter().all(|cell| made.text.matches(cell).count() == 1), "{}", made.text);
    }
}

#[test]
fn a_hand_set_clue_that_must_be_spare_is_named() {
    let made = made("grid: 4x4\nsudoku()\nodd(r1c1)\ngivens({r1c1: ?})\ngivens(?)", &seeded(1));
    assert!(made.shortfalls.contains(&"it is unique without your `odd(r1c1)`".into()), "{:?}", made.shortfalls);
}

#[test]
fn one_part_of_a_compound_clue_can_be_chosen() {
    let draft =
        "grid: 4x4\nsudoku()\ngivens(?)\nradiation([r1c3, r2c1, r3c3, r4c1], r2c4, exit: ?, dosimeter: [r4c2, r4c3])";
    let made = made(draft, &seeded(1));
    assert!(made.text.contains("radiation([r1c3, r2c1, r3c3, r4c1], r2c4, exit: r"), "{}", made.text);
}
