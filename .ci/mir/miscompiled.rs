//! rustc 1.95.0 and 1.96.0 drop `found` from `sign` when they optimise. `miscompiled.mir` is what they make of it.

pub struct Parser {
    next: u8,
    at: usize,
}

impl Parser {
    #[inline(always)]
    fn eat_minus(&mut self) -> bool {
        let found = self.next == b'-';
        self.at += usize::from(found);
        found
    }

    pub fn sign(&mut self) -> i32 {
        if self.eat_minus() { -1 } else { 1 }
    }
}
