use crate::{accepted, refused};
use ninefold_syntax::{NoImports, library, load};

#[test]
fn the_library_is_well_typed() {
    let errors = library::check_all();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}

#[test]
fn every_example_loads() {
    let examples = library::rules().into_iter().filter_map(|rule| Some((rule.name, rule.example?)));
    let failures = examples.filter_map(|(name, text)| load(name, text, &NoImports).err());
    let failures: Vec<String> = failures.map(|failure| failure.to_string()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_index_agrees_with_the_parser() {
    let rules = library::rules();
    assert!(!rules.is_empty() && rules.is_sorted_by_key(|rule| rule.name));
    for rule in rules {
        assert_eq!(library::rule(rule.name), Some(rule));
        assert!(rule.signature.starts_with(&format!("{}(", rule.name)) && rule.signature.ends_with(')'));
        let code = rule.definition.lines().find(|line| !line.starts_with('#')).unwrap();
        assert!(code.starts_with("rule ") && rule.definition.ends_with('}'));
        assert_eq!(
            accepted(&format!("let calls = every({})\nrequire calls == []", rule.name)).rules[0].name,
            rule.name
        );
    }
}

#[test]
fn a_puzzle_gets_only_what_it_reaches() {
    let program = accepted("require true");
    assert_eq!((program.sources.len(), program.rules.len(), program.globals.len()), (1, 0, 0));
}

#[test]
fn a_users_definition_does_not_reach_into_the_library() {
    accepted("let rows = 1\nlet cells = 1\nlet digit(a, b) = 1\nlet distinct() = 1\nsudoku()\ngivens({r1c1: 1})");
}

#[test]
fn a_misspelt_rule_is_recognised() {
    assert_eq!(refused("soduku()").errors[0].hint.as_deref(), Some("did you mean `sudoku`?"));
}

#[test]
fn misuse_of_a_library_function_is_reported_at_the_call() {
    for function in library::functions().iter().filter(|function| function.signature.contains('(')) {
        let arguments = vec!["up"; function.signature.split(',').count()].join(", ");
        if let Err(failure) = load("test.nine", &format!("let x = {}({arguments})", function.name), &NoImports) {
            assert!(failure.errors.iter().all(|error| error.span.file.0 == 0), "{failure}");
        }
    }
}

#[test]
fn a_load_keeps_nothing_of_the_puzzle_before() {
    let accepted = |text: &str| load("test.nine", text, &NoImports).unwrap();
    let rule = |name: &str, parameter: &str| {
        format!("rule {name}({parameter}: Int) {{ require total_of([r1c1]) > {parameter} }}\n{name}(1)\n")
    };
    accepted(&format!("{}let f(x) = x + 1\nrequire f(1) > 0", rule("one", "a")));
    // The same places hold other definitions.
    let program = accepted(&format!("{}let f(x) = x > 1\nrequire f(1)", rule("two", "b")));
    let names = Vec::from_iter(program.rules.iter().map(|rule| rule.name.as_str()));
    assert_eq!((names, program.globals.len()), (vec!["two"], 2));
    assert!(accepted("require true").rules.iter().all(|rule| rule.name.is_empty() && rule.body.is_empty()));
    assert_eq!(accepted("rule two(b: Int) { require b > 0 }").warnings.len(), 1);

    accepted("for c in cells {\nlet f(x) = x + 1\nrequire f(1) > 0 }");
    accepted("for c in cells {\nlet f(x) = x > 1\nrequire f(1) }");
}
