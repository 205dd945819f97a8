//! Reading a long list of grids a line at a time, and anything else whole.

use crate::files::{self, Opened};
use crate::{Diagnostic, Error, Input};
use ninefold_formats::List;
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

/// A line of a list that is longer than this is no grid, and may never end.
const LONGEST_LINE: u64 = 1 << 20;
/// A file whose first lines take more bytes than this is read whole.
const LARGEST_HEAD: u64 = ninefold_formats::LARGEST_PUZZLE as u64;

pub(crate) struct Stream {
    ready: VecDeque<Result<Input, Error>>,
    rest: Option<Rest>,
}

/// The unread lines of a list.
struct Rest {
    file: Opened,
    list: List,
    lines_read: u32,
}

impl Stream {
    pub fn of(inputs: Vec<Result<Input, Error>>) -> Self {
        Self { ready: inputs.into(), rest: None }
    }

    pub fn new(file: Result<Opened, Error>) -> Self {
        let open = |file: Opened| {
            let name = file.name.clone();
            Self::open(file).map_err(|error| files::unreadable(&name, &error))
        };
        file.and_then(open).unwrap_or_else(|error| Self::of(vec![Err(error)]))
    }

    /// The choice rests on a fixed number of lines, never on how many have arrived, so that it is always the same.
    fn open(mut file: Opened) -> io::Result<Self> {
        let (mut head, mut content) = (Vec::new(), 0);
        while content < List::HEAD {
            let start = head.len();
            (&mut file.reader).take(LARGEST_HEAD + 1 - start as u64).read_until(b'\n', &mut head)?;
            if head.len() as u64 > LARGEST_HEAD {
                break;
            }
            // A terminal would wait for more if it were read again after its end.
            if !head[start..].ends_with(b"\n") {
                return Ok(Self::of(Input::from_bytes(&file.name, &head, true)));
            }
            content += usize::from(List::is_content(&String::from_utf8_lossy(&head[start..])));
        }
        // UTF-16, which has zero bytes, cannot be cut at newline bytes.
        if content == List::HEAD
            && !head.contains(&0)
            && head.ends_with(b"\n")
            && let Ok(text) = ninefold_formats::decode(&head)
            && let Some((list, readings)) = List::open(&text)
        {
            let input = |reading| Input::new(&file.name, reading, false);
            let failure = |error| Diagnostic::of_reading(error, &file.name, &text).into();
            let ready = readings.into_iter().map(|reading| reading.map(input).map_err(failure)).collect();
            let lines_read = text.split_terminator('\n').flat_map(lines).count() as u32;
            return Ok(Self { ready, rest: Some(Rest { file, list, lines_read }) });
        }
        let bytes = files::read_all(head.as_slice().chain(file.reader))?;
        Ok(Self::of(Input::from_bytes(&file.name, &bytes, true)))
    }
}

/// The lines of a text that holds no newline, in which a carriage return alone still ends one.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.strip_suffix('\r').unwrap_or(text).split('\r')
}

impl Rest {
    /// Adds the puzzles up to the next newline, and says whether more may follow.
    fn read_into(&mut self, ready: &mut VecDeque<Result<Input, Error>>) -> io::Result<bool> {
        let (name, mut bytes) = (&self.file.name, Vec::new());
        (&mut self.file.reader).take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        let has_end = bytes.pop_if(|last| *last == b'\n').is_some();
        let number = self.lines_read.saturating_add(1);
        if bytes.len() as u64 == LONGEST_LINE {
            return Err(io::Error::other(format!("line {number} is longer than {} MB", LONGEST_LINE >> 20)));
        }
        let text =
            ninefold_formats::decode(&bytes).map_err(|_| io::Error::other(format!("line {number} is not text")))?;
        for line in lines(&text) {
            self.lines_read = self.lines_read.saturating_add(1);
            ready.extend(self.list.line(self.lines_read, line).map(|reading| match reading {
                Ok(reading) => Ok(Input::new(name, reading, false)),
                Err(error) => Err(Diagnostic::of_reading_line(error, name, line).into()),
            }));
        }
        Ok(has_end)
    }
}

impl Iterator for Stream {
    type Item = Result<Input, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let mut rest = self.rest.take()?;
            match rest.read_into(&mut self.ready) {
                Ok(goes_on) => self.rest = goes_on.then_some(rest),
                Err(error) => return Some(Err(files::unreadable(&rest.file.name, &error))),
            }
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), self.rest.is_none().then_some(self.ready.len()))
    }
}
