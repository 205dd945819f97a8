use ninefold_syntax::{Failure, Imports, Program, load};

struct Folder<'a>(&'a [(&'a str, &'a str)]);

impl Imports for Folder<'_> {
    fn read(&self, _: &str, path: &str) -> Result<(String, String), String> {
        let (name, text) = self.0.iter().find(|file| file.0 == path).ok_or("no such file")?;
        Ok((name.to_string(), text.to_string()))
    }
}

/// Loads the first file.
fn load_folder(files: &[(&str, &str)]) -> Result<Program, Failure> {
    load(files[0].0, files[0].1, &Folder(files))
}

#[test]
fn diamonds_and_cycles_read_each_file_once() {
    let program = load_folder(&[
        ("main", "import \"a\"\nimport \"b\"\nlet limit = 3\nshared()"),
        ("a", "import \"c\""),
        ("b", "import \"c\"\nimport \"b\""),
        ("c", "import \"main\"\nrule shared() { require digit(r1c1) < limit }"),
    ]);
    assert_eq!(program.unwrap().sources.len(), 4);
}

#[test]
fn settings_clues_and_unused_rules_are_left_out() {
    let other = "grid: 9x9\nrule far() { require digit(r9c9) == 1 }\nfar()\nfind wall: shading";
    let program = load_folder(&[("main", "grid: 4x4\nimport \"a\""), ("a", other)]).unwrap();
    assert_eq!((program.grid.width, program.clues.len(), program.rules.len(), program.warnings.len()), (4, 0, 0, 0));
}

#[test]
fn the_nearest_definition_wins_and_a_tie_is_an_error() {
    let files = [("main", "import \"a\"\nrequire x"), ("a", "import \"b\"\nlet x = true"), ("b", "let x = 1")];
    assert!(load_folder(&files).is_ok());
    let files = [("main", "import \"a\"\nimport \"b\"\nrequire x"), ("a", "let x = true"), ("b", "let x = true")];
    let failure = load_folder(&files).unwrap_err();
    assert_eq!(failure.to_string(), "main:3:9: `x` is defined in both a and b (rename one of them)");
}

#[test]
fn an_imported_file_does_not_see_its_importer() {
    let failure = load_folder(&[("main", "import \"a\"\nlet q = true"), ("a", "rule r() { require q }")]).unwrap_err();
    assert_eq!(failure.to_string(), "a:1:20: nothing is called `q` here");
}
