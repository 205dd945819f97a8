//! The regular expressions of `matches`, as state machines.
//!
//! One character is one number: `0` to `9`, then `A` or `a` for 10 and so on. Blanks are ignored.
//! The machine is Glushkov's, with a state for each character, and those that behave alike merged.

use rustc_hash::FxHashMap;
use std::iter::Peekable;
use std::rc::Rc;

const MOST_NESTING: u32 = 100;
const MOST_REPEATS: u32 = 1_000;
const MOST_STATES: usize = 20_000;
/// Pieces visited and links made, once repeats are written out.
const MOST_WORK: usize = 2_000_000;

/// A state machine with no empty moves, not necessarily deterministic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    /// The states before any number is read.
    pub starts: Vec<u32>,
    /// For each state, whether the list may end there.
    pub accepts: Vec<bool>,
    /// For each state, its moves: the numbers that allow one (bit n for the number n), and where it leads.
    pub moves: Vec<Vec<(u64, u32)>>,
}

/// The machine that accepts the lists that `pattern` matches as a whole, or what is wrong with the pattern.
pub fn compile(pattern: &str) -> Result<Machine, String> {
    let mut reader = Reader { chars: pattern.chars().filter(|c| !c.is_whitespace()).peekable() };
    let tree = reader.choice(0)?;
    if reader.chars.next().is_some() {
        return Err("a `)` in the pattern closes nothing".into());
    }
    let mut builder = Builder { numbers: vec![0], follow: vec![Vec::new()], work: 0 };
    let whole = builder.build(&tree)?;
    let whole = builder.then(Fragment { first: Vec::new(), last: vec![0], may_be_empty: false }, whole)?;
    Ok(builder.finish(&whole.last))
}

enum Node {
    Numbers(u64),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat { node: Box<Node>, least: u32, most: Option<u32> },
}

struct Reader<I: Iterator<Item = char>> {
    chars: Peekable<I>,
}

fn number(c: char) -> Result<u32, String> {
    c.to_digit(36).ok_or_else(|| format!("`{c}` has no meaning here in a pattern"))
}

impl<I: Iterator<Item = char>> Reader<I> {
    fn eat(&mut self, c: char) -> bool {
        self.chars.next_if_eq(&c).is_some()
    }

    fn choice(&mut self, depth: u32) -> Result<Node, String> {
        if depth > MOST_NESTING {
            return Err("the pattern is nested too deeply".into());
        }
        let mut branches = Vec::new();
        while branches.is_empty() || self.eat('|') {
            let mut sequence = Vec::new();
            while let Some(c) = self.chars.next_if(|c| !matches!(c, '|' | ')')) {
                let node = self.atom(c, depth)?;
                sequence.push(self.repeats(node)?);
            }
            branches.push(Node::Sequence(sequence));
        }
        Ok(Node::Choice(branches))
    }

    fn atom(&mut self, c: char, depth: u32) -> Result<Node, String> {
        match c {
            '.' => Ok(Node::Numbers(u64::MAX)),
            '[' => self.class().map(Node::Numbers),
            '(' => {
                let inner = self.choice(depth + 1)?;
                if self.eat(')') { Ok(inner) } else { Err("a `(` in the pattern is never closed".into()) }
            }
            '*' | '+' | '?' | '{' => Err(format!("a `{c}` in the pattern has nothing to repeat")),
            _ => Ok(Node::Numbers(1 << number(c)?)),
        }
    }

    /// The rest of `[^1-4A]`.
    fn class(&mut self) -> Result<u64, String> {
        let negated = self.eat('^');
        let mut numbers = 0;
        while !self.eat(']') {
            let low = self.class_number()?;
            let high = if self.eat('-') { self.class_number()? } else { low };
            if high < low {
                return Err(format!("a range in the pattern runs backwards, from {low} to {high}"));
            }
            numbers |= (2 << high) - (1 << low);
        }
        Ok(if negated { !numbers } else { numbers })
    }

    fn class_number(&mut self) -> Result<u32, String> {
        number(self.chars.next().ok_or("a `[` in the pattern is never closed")?)
    }

    /// Repeats stack: `1+?` is `(1+)?`.
    fn repeats(&mut self, mut node: Node) -> Result<Node, String> {
        for _ in 0..4 {
            let (least, most) = match self.chars.next_if(|c| matches!(c, '*' | '+' | '?' | '{')) {
                None => return Ok(node),
                Some('*') => (0, None),
                Some('+') => (1, None),
                Some('?') => (0, Some(1)),
                Some(_) => self.bounds()?,
            };
            node = Node::Repeat { node: Box::new(node), least, most };
        }
        Err("the pattern has too many repeats in a row".into())
    }

    /// The rest of `{2}`, `{2,}` or `{2,5}`.
    fn bounds(&mut self) -> Result<(u32, Option<u32>), String> {
        let least = self.count();
        let most = if self.eat(',') { self.count() } else { least };
        match least.filter(|_| self.eat('}')) {
            None => Err("a count in a pattern is written `{2}`, `{2,}` or `{2,5}`".into()),
            Some(least) if most.is_some_and(|most| most < least) => Err("a count in the pattern runs backwards".into()),
            Some(least) if most.unwrap_or(least) <= MOST_REPEATS => Ok((least, most)),
            Some(_) => Err(format!("a count in a pattern is at most {MOST_REPEATS}")),
        }
    }

    fn count(&mut self) -> Option<u32> {
        let mut count: Option<u32> = None;
        while let Some(digit) = self.chars.next_if(char::is_ascii_digit).and_then(|c| c.to_digit(10)) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
        }
        count
    }
}

/// The states that a match of part of the pattern can start and end with.
struct Fragment {
    first: Vec<u32>,
    last: Vec<u32>,
    may_be_empty: bool,
}

const EMPTY: Fragment = Fragment { first: Vec::new(), last: Vec::new(), may_be_empty: true };

/// State 0 is the start. Each other is entered by reading one of its `numbers`.
struct Builder {
    numbers: Vec<u64>,
    follow: Vec<Vec<u32>>,
    work: usize,
}

impl Builder {
    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work = self.work.saturating_add(work);
        let is_within = self.work <= MOST_WORK && self.numbers.len() <= MOST_STATES;
        if is_within { Ok(()) } else { Err("the pattern is too large".into()) }
    }

    fn link(&mut self, from: &[u32], to: &[u32]) -> Result<(), String> {
        self.spend(from.len() * to.len())?;
        for &state in from {
            self.follow[state as usize].extend(to);
        }
        Ok(())
    }

    fn then(&mut self, mut before: Fragment, mut after: Fragment) -> Result<Fragment, String> {
        self.spend(1 + before.last.len())?;
        self.link(&before.last, &after.first)?;
        if before.may_be_empty {
            before.first.extend(after.first);
        }
        if after.may_be_empty {
            after.last.extend(before.last);
        }
        Ok(Fragment { first: before.first, last: after.last, may_be_empty: before.may_be_empty && after.may_be_empty })
    }

    fn build(&mut self, node: &Node) -> Result<Fragment, String> {
        self.spend(1)?;
        match node {
            Node::Numbers(numbers) => {
                let state = self.numbers.len() as u32;
                self.numbers.push(*numbers);
                self.follow.push(Vec::new());
                Ok(Fragment { first: vec![state], last: vec![state], may_be_empty: false })
            }
            Node::Sequence(nodes) => nodes.iter().try_fold(EMPTY, |before, node| {
                let after = self.build(node)?;
                self.then(before, after)
            }),
            Node::Choice(nodes) => nodes.iter().try_fold(Fragment { may_be_empty: false, ..EMPTY }, |mut any, node| {
                let branch = self.build(node)?;
                any.first.extend(branch.first);
                any.last.extend(branch.last);
                any.may_be_empty |= branch.may_be_empty;
                Ok(any)
            }),
            Node::Repeat { node, least, most } => self.repeat(node, *least, *most),
        }
    }

    /// `x{2,4}` is `xx(x(x)?)?` and `x{2,}` is `xx+`, built from the end.
    fn repeat(&mut self, node: &Node, least: u32, most: Option<u32>) -> Result<Fragment, String> {
        let copies = most.unwrap_or(least.max(1));
        let mut tail = EMPTY;
        for copy in (0..copies).rev() {
            let fragment = self.build(node)?;
            if most.is_none() && copy + 1 == copies {
                self.link(&fragment.last, &fragment.first)?;
            }
            tail = self.then(fragment, tail)?;
            tail.may_be_empty |= copy >= least;
        }
        Ok(tail)
    }

    fn finish(self, last: &[u32]) -> Machine {
        let mut is_last = vec![false; self.numbers.len()];
        for &state in last {
            is_last[state as usize] = true;
        }
        let mut classes = FxHashMap::default();
        let (mut accepts, mut successors, mut class_of) = (Vec::new(), Vec::new(), Vec::new());
        for (mut follow, is_last) in self.follow.into_iter().zip(is_last) {
            follow.sort_unstable();
            follow.dedup();
            let follow: Rc<[u32]> = follow.into();
            class_of.push(*classes.entry((follow.clone(), is_last)).or_insert_with(|| {
                accepts.push(is_last);
                successors.push(follow);
                accepts.len() as u32 - 1
            }));
        }
        let moves_to = |follow: &Rc<[u32]>| {
            let mut by_target = std::collections::BTreeMap::new();
            for &state in follow.iter() {
                *by_target.entry(class_of[state as usize]).or_insert(0) |= self.numbers[state as usize];
            }
            by_target.into_iter().filter(|&(_, numbers)| numbers != 0).map(|(to, numbers)| (numbers, to)).collect()
        };
        Machine { starts: vec![0], accepts, moves: successors.iter().map(moves_to).collect() }
    }
}
