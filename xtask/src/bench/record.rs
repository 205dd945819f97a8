//! One puzzle's results, and the file that keeps them for a later run.

use super::timer::Timing;
use anyhow::{Context, Result, ensure};

const HEADER: &str = "puzzle\tfamily\tverdict\tms\tmegabytes\tdecisions\tconflicts\twork\tpeer_ms";

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub name: String,
    pub family: String,
    pub ours: Timing,
    pub peer: Peer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Peer {
    Finished(f64),
    TimedOut,
    NotTimed,
}

impl Record {
    pub fn peer_ms(&self) -> Option<f64> {
        if let Peer::Finished(ms) = self.peer { Some(ms) } else { None }
    }

    /// How many times as fast we are, if the peer finished. Our time-out counts as the time at which it came.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.peer_ms()? / self.ours.ms)
    }

    /// Whether a user would notice that we lose: we take over 50 ms and twice the peer's time, or only it finishes.
    pub fn is_far_slower(&self) -> bool {
        self.peer_ms().is_some_and(|theirs| self.ours.finished().is_none_or(|ms| ms > 50.0 && ms > 2.0 * theirs))
    }
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<_> = values.into_iter().map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}

pub fn write(records: &[Record]) -> String {
    let line = |Record { name, family, ours, peer }: &Record| {
        let Timing { verdict, ms, megabytes, decisions, conflicts, work } = ours;
        let peer = match peer {
            Peer::Finished(ms) => format!("{ms:.3}"),
            Peer::TimedOut => "timeout".into(),
            Peer::NotTimed => String::new(),
        };
        format!("{name}\t{family}\t{verdict}\t{ms:.4}\t{megabytes:.1}\t{decisions}\t{conflicts}\t{work}\t{peer}\n")
    };
    format!("{HEADER}\n{}", records.iter().map(line).collect::<String>())
}

pub fn parse(text: &str) -> Result<Vec<Record>> {
    ensure!(text.lines().next() == Some(HEADER), "this is not the results.tsv of an earlier run");
    let record = |line: &str| {
        let fields: [&str; 9] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let [name, family, verdict, ms, megabytes, decisions, conflicts, work, peer] = fields;
        let ours = Timing {
            verdict: verdict.into(),
            ms: ms.parse().ok()?,
            megabytes: megabytes.parse().ok()?,
            decisions: decisions.parse().ok()?,
            conflicts: conflicts.parse().ok()?,
            work: work.parse().ok()?,
        };
        let peer = match peer {
            "" => Peer::NotTimed,
            "timeout" => Peer::TimedOut,
            ms => Peer::Finished(ms.parse().ok()?),
        };
        Some(Record { name: name.into(), family: family.into(), ours, peer })
    };
    text.lines().skip(1).map(|line| record(line).with_context(|| format!("cannot read the line: {line}"))).collect()
}

#[cfg(test)]
pub fn sample(verdict: &str, ms: f64, peer: Peer) -> Record {
    let ours = Timing { verdict: verdict.into(), ms, megabytes: 9.5, decisions: 1, conflicts: 2, work: 3 };
    Record { name: "iss/a".into(), family: "sums".into(), ours, peer }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_are_read_back() {
        let records = [Peer::Finished(2.5), Peer::TimedOut, Peer::NotTimed].map(|peer| sample("none", 0.25, peer));
        assert_eq!(parse(&write(&records)).unwrap(), records);
    }
}
