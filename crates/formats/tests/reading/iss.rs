use crate::{nine, refused};

#[test]
fn writes_a_tidy_file() {
    let text = ".Cage~5~R1C1~R1C2.~R4C4_2~R4C3_1_3.Var~A~my%20cells~2x2\n\
        .Or.~VA1_1.And.Thermo~R2C1~R2C2.X~R3C1~R3C2.End.End.Pair~Oj~_going%20up~R1C1~R2C1~~R1C2~R2C2.Shape~4x4";
    let expected = "\
grid: 4x4
extra VA: 2x2  # my cells

let pairs_1_going_up = [[1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]]

sudoku()
givens({r4c4: 2})
pencil_marks({r4c3: [1, 3]})
cage([r1c1, r1c2], 5)
require givens({VA[1]: 1})
  or (thermo([r2c1, r2c2])
    and xv(r3c1, r3c2, 10))
  else \"none of the alternatives holds\"
pair_table([r1c1, r2c1], pairs_1_going_up)
pair_table([r1c2, r2c2], pairs_1_going_up)
";
    assert_eq!(nine(text), expected);
}

#[test]
fn links_comments_and_titles_change_nothing() {
    let clean = nine(".Shape~4x4.Sum~0_=_2_-1~R1C1~R1C2");
    for text in [
        "https://sigh.github.io/Interactive-Sudoku-Solver/?mode=count&q=.Shape%7E4x4.Sum%7E0_%3D_2_-1%7ER1C1%7ER1C2",
        "# note\r\n.Shape~4x4\r\n\r\n  .Sum~0_=_2_-1\r\n ~r1c1~r1c2\r\n",
        "My puzzle\n.Shape~4x4.Sum~0_=_2_-1~R1C1~R1C2",
        ".Container.Shape~4x4.Sum~0_=_2_-1~R1C1~R1C2.End",
    ] {
        assert_eq!(nine(text), clean, "{text}");
    }
}

#[test]
fn two_outside_clues_on_one_line_are_both_kept() {
    let both = nine(".Sandwich~13~R1.Sandwich~17~R1");
    assert!(both.ends_with("sandwich(r1c1, right, 13)\nsandwich(r1c1, right, 17)\n"), "{both}");
    assert!(nine(".XSum~R1~10~20.XSum~R1~~21").ends_with("x_sum(r1c9, left, 20)\nx_sum(r1c9, left, 21)\n"));
}

#[test]
fn a_replaced_item_is_reported() {
    let reading = crate::only(".Quad~R2C2~1~1.Quad~R3C3~5.Quad~R2C2~2.Quad~R3C3~5").unwrap();
    assert_eq!(reading.unread, ["`.Quad~R2C2~1~1`, which ISS replaces with the later `.Quad~R2C2~2`"]);
    assert_eq!(reading.nine.matches("quadruple").count(), 2);
}

#[test]
fn region_labels_are_declared_only_where_needed() {
    let compared = nine(".ChaosConstruction.SameValues~2~CC1~CC10.AllDifferent~CC1~CC2");
    assert!(compared.ends_with("same_region([r1c1, r2c1])\ndifferent_regions([r1c1, r1c2])\n"), "{compared}");
    assert!(!compared.contains("extra"));
    let used = nine(".ChaosConstruction.Palindrome~CC1~CC2");
    assert!(used.contains("extra CC: 81\n") && used.ends_with("region_labels(CC)\n"), "{used}");
}

#[test]
fn a_clue_that_reads_region_labels_as_numbers_is_unread() {
    let read = |clue: &str| crate::only(&format!(".Shape~4x4.NoBoxes.ChaosConstruction{clue}")).unwrap();
    let numeric = [".Thermo~CC1~CC2", ".~CC4_1", ".SameValues~2~CC1~R1C1", ".CountDistinct~CC3~CC1~CC2"];
    for clue in numeric.into_iter().chain([".Or.~CC1_2.~R1C1_1.End", ".Pair~C~~CC1~CC2", ".Regex~MTI~CC1~CC2"]) {
        let reading = read(clue);
        assert!(matches!(&reading.unread[..], [only] if only.contains("region labels")), "{reading:?}");
        assert!(!reading.nine.contains("CC["), "{reading:?}");
    }
    assert!(read(".~R1C1_3~CC4_1").nine.contains("givens({r1c1: 3})"));
    // A table of the equal pairs.
    assert_eq!(read(".Pair~hQI~~CC1~CC2").unread, [""; 0]);
}

#[test]
fn other_notations() {
    let pointing = format!("A<{}", "0".to_owned() + &"<".repeat(6) + &format!("0{}", "<".repeat(8)).repeat(8));
    assert!(nine(&pointing).contains("sudoku()\ncage([r1c1, r1c2], 10)\ncage([r1c3, "));
    let numbered = nine(&format!("3x3:d:k:2561:2561:{}", "7:".repeat(79)));
    assert!(numbered.ends_with("cage([r1c1, r1c2], 10)\ndiagonal(up_right)\ndiagonal(down_right)\n"));
    assert!(nine(&format!("1.3......{}", "123456789".repeat(80))).contains("r1c1: [1, 3]"));
    assert_eq!(nine("1...............\naaabcabbccdbcddd"), nine(".Shape~4x4.~R1C1_1.NoBoxes.Jigsaw~0001201122312333"));
    assert_eq!(nine("1...\n....\n....\n....\n\n.AntiKnight"), nine(".Shape~4x4.~R1C1_1.AntiKnight"));
    assert!(nine("=1122112233443344").contains("givens"));
}

#[test]
fn faults_are_named_with_their_place() {
    assert_eq!(refused(".AntiKing\n  .Sparkle~R1C1", "`Sparkle`").position, Some((2, 3)));
    assert_eq!(refused(".Or\n.Cage~5~R1C1~R1C\n.End", "`R1C` is not a cell").position, Some((2, 1)));
    let deep = ".And".repeat(100) + &".End".repeat(100);
    let copies = ".Replicate~AB".to_owned() + &".Replicate~_".repeat(12) + &".End".repeat(13);
    for (text, cause) in [
        (".Or.~R1C1_1", "no `.End`"),
        (".AntiKing.End", "no block is open"),
        (".~R10C1_1", "`R10C1`"),
        (".~R1C1_10", "from 1 to 9, not 10"),
        (".Shape~17x17", "from 1 to 16"),
        (".Shape~4x4.Shape~6x6", "different shape"),
        (".Shape~4x4~4~Hex", "`Hex`"),
        (".Shape~4x4~4~Raw.AntiKnight", "needs a Sudoku grid"),
        (".Or.AntiKnight.End", "inside `Or`"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "inside `Or`"),
        (".WhiteDot~R1C1~R2C2", "neighbours"),
        (".NFA~gAAA~_~R1C1", "version 2"),
        (".NFA~BF~_~R1C1", "truncated"),
        (".Regex~QQ~R1C1", "not 10"),
        (".Var~A~~920", "1000 cells"),
        (&deep, "nested"),
        (&copies, "too many copies"),
        ("3x3::k:1:2:", "81 numbers"),
    ] {
        refused(text, cause);
    }
}

#[test]
fn lines_that_each_state_a_shape_are_a_list() {
    let list = ninefold_formats::read(".Shape~4x4.~R1C1_1\n# next\n.Shape~4x4.~R1C1_2\n.Shape~4x4.Wormhole\n");
    let [Ok(first), Ok(second), Err(third)] = &list[..] else { panic!("{list:?}") };
    assert_eq!((first.line, second.line, third.position), (Some(1), Some(3), Some((4, 11))));
    assert_eq!(second.nine, nine(".Shape~4x4.~R1C1_2"));
}
