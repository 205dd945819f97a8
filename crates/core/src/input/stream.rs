//! Reading a long list of grids a line at a time, and anything else whole.

use super::files::{self, MOST_BYTES, OpenFile};
use crate::{Diagnostic, Error, Input};
use ninefold_formats::{Decoder, List, ReadError};
use std::collections::VecDeque;
use std::io::{self, BufRead};

/// A line of a list that is longer than this is no grid, and may never end.
const LONGEST_LINE: usize = 1 << 20;
/// A file whose first lines take more bytes than this is read whole.
const LARGEST_HEAD: usize = ninefold_formats::LARGEST_PUZZLE;

pub(crate) struct Stream {
    ready: VecDeque<Result<Input, Error>>,
    rest: Option<ListTail>,
}

/// The unread lines of a list.
struct ListTail {
    text: DecodedFile,
    list: List,
    lines_read: u32,
}

/// A file's text, decoded no further than it is asked for.
struct DecodedFile {
    file: OpenFile,
    decoder: Decoder,
    /// What is decoded, and how much of that is taken.
    decoded: String,
    taken: usize,
    /// How the file ended. A terminal would wait for more if it were read again.
    end: Option<Result<(), ReadError>>,
}

impl DecodedFile {
    fn pending(&self) -> &str {
        &self.decoded[self.taken..]
    }

    fn take(&mut self, length: usize) -> String {
        self.taken += length;
        self.decoded[self.taken - length..self.taken].to_owned()
    }

    /// Decodes what has arrived, and says whether the file had more.
    fn advance(&mut self) -> Result<bool, Error> {
        let OpenFile { name, reader } = &mut self.file;
        if let Some(end) = self.end.clone() {
            return end.map(|()| false).map_err(|error| Diagnostic::of_reading_line(error, name, "").into());
        }
        let bytes = match reader.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            read => read.map_err(|error| files::unreadable(name, &error))?,
        };
        self.decoded.drain(..std::mem::take(&mut self.taken));
        let (length, outcome) = (bytes.len(), self.decoder.push(bytes, bytes.is_empty(), &mut self.decoded));
        self.end = (length == 0 || outcome.is_err()).then_some(outcome);
        reader.consume(length);
        Ok(true)
    }

    /// The next line with its newline. It has none at the end of the file, or if it is longer than `longest`.
    fn line(&mut self, longest: usize) -> Result<String, Error> {
        let mut searched = 0;
        loop {
            if let Some(end) = self.pending()[searched..].find('\n').filter(|end| searched + end <= longest) {
                return Ok(self.take(searched + end + 1));
            }
            searched = self.pending().len();
            if searched > longest || !self.advance()? {
                return Ok(self.take(searched));
            }
        }
    }

    /// The whole text, given the start that was taken from it.
    fn whole(&mut self, start: &str) -> Result<&str, Error> {
        self.decoded.replace_range(..std::mem::take(&mut self.taken), start);
        while self.advance()? {
            if self.decoded.len() as u64 > MOST_BYTES {
                return Err(files::unreadable(&self.file.name, &files::larger_than(MOST_BYTES)));
            }
        }
        Ok(&self.decoded)
    }
}

impl Stream {
    pub fn of(inputs: Vec<Result<Input, Error>>) -> Self {
        Self { ready: inputs.into(), rest: None }
    }

    pub fn new(file: Result<OpenFile, Error>) -> Self {
        file.and_then(Self::open).unwrap_or_else(|error| Self::of(vec![Err(error)]))
    }

    /// The choice rests on a fixed number of lines, never on how many have arrived, so that it is always the same.
    fn open(file: OpenFile) -> Result<Self, Error> {
        let name = file.name.clone();
        let mut text = DecodedFile { file, decoder: Decoder::default(), decoded: String::new(), taken: 0, end: None };
        let (mut head, mut content) = (String::new(), 0);
        while content < List::HEAD && head.len() < LARGEST_HEAD {
            let line = text.line(LARGEST_HEAD - head.len())?;
            head += &line;
            if !line.ends_with('\n') {
                break;
            }
            content += usize::from(List::is_content(&line));
        }
        if content == List::HEAD
            && let Some((list, readings)) = List::open(&head)
        {
            let input = |reading| Input::new(&name, reading, false);
            let failure = |error| Diagnostic::of_reading(error, &name, &head).into();
            let ready = readings.into_iter().map(|reading| reading.map(input).map_err(failure)).collect();
            let lines_read = head.split_terminator('\n').flat_map(lines).count() as u32;
            let mut stream = Self { ready, rest: Some(ListTail { text, list, lines_read }) };
            stream.read_on();
            return Ok(stream);
        }
        Ok(Self::of(Input::from_decoded(&name, text.whole(&head)?, true)))
    }

    /// Reads all lines that have arrived, and waits for more only while no puzzle is ready.
    fn read_on(&mut self) {
        while let Some(rest) = &mut self.rest
            && (self.ready.is_empty() || rest.text.pending().contains('\n'))
        {
            let goes_on = rest.read_into(&mut self.ready).map_err(|error| self.ready.push_back(Err(error)));
            if goes_on != Ok(true) {
                self.rest = None;
            }
        }
    }
}

/// The lines of a text that holds no newline, in which a carriage return alone still ends one.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.strip_suffix('\r').unwrap_or(text).split('\r')
}

impl ListTail {
    /// Adds the puzzles up to the next newline, and says whether more may follow.
    fn read_into(&mut self, ready: &mut VecDeque<Result<Input, Error>>) -> Result<bool, Error> {
        let (text, name) = (self.text.line(LONGEST_LINE)?, &self.text.file.name);
        let ended = text.strip_suffix('\n');
        if ended.unwrap_or(&text).len() > LONGEST_LINE {
            let cause = format!("line {} is longer than {} MB", self.lines_read.saturating_add(1), LONGEST_LINE >> 20);
            return Err(files::unreadable(name, &io::Error::other(cause)));
        }
        for line in lines(ended.unwrap_or(&text)) {
            self.lines_read = self.lines_read.saturating_add(1);
            ready.extend(self.list.line(self.lines_read, line).map(|reading| match reading {
                Ok(reading) => Ok(Input::new(name, reading, false)),
                Err(error) => Err(Diagnostic::of_reading_line(error, name, line).into()),
            }));
        }
        Ok(ended.is_some())
    }
}

impl Iterator for Stream {
    type Item = Result<Input, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            self.read_on();
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), self.rest.is_none().then_some(self.ready.len()))
    }
}
