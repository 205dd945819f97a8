//! The project's speed targets, each judged against a run.

use super::puzzles::CLASSICS;
use super::record::{Peer, Record, geometric_mean};

/// Its wording, what was measured, and whether that meets it.
pub type Target = (&'static str, Option<(String, bool)>);

pub fn of_records(records: &[Record]) -> Vec<Target> {
    let (classics, variants): (Vec<_>, Vec<_>) = records.iter().partition(|record| record.family == CLASSICS);
    let mean = geometric_mean(variants.iter().filter_map(|record| record.ratio()));

    let slow = variants.iter().filter(|record| record.is_far_slower()).count();
    let time_outs = variants.iter().filter(|record| record.ours.finished().is_none()).count();

    let unfinished: Vec<_> = variants.iter().filter(|record| record.peer == Peer::TimedOut).collect();
    let finished = unfinished.iter().filter(|record| record.ours.finished().is_some()).count();

    let classics: Vec<_> = classics.iter().filter_map(|record| Some((record.ours.ms, record.peer_ms()?))).collect();
    let (ours, theirs) = classics.iter().fold((0.0, 0.0), |sums, times| (sums.0 + times.0, sums.1 + times.1));
    let each = |total: f64| total / classics.len() as f64;

    let peak = records.iter().map(|record| record.ours.megabytes).reduce(f64::max);
    let speed = mean.map(|mean| (format!("{mean:.2} times"), mean >= 7.0));
    let share = |part: usize, all: usize, is_met| (all > 0).then(|| (format!("{part} of {all}"), is_met));
    let slow = share(slow, variants.iter().filter_map(|record| record.peer_ms()).count(), slow == 0);
    let time_outs = share(time_outs, variants.len(), time_outs <= 3);
    let finished = share(finished, unfinished.len(), 2 * finished >= unfinished.len());
    let on_classics = format!("{:.2} times: {:.3} ms each against {:.3}", theirs / ours, each(ours), each(theirs));
    let on_classics = (!classics.is_empty()).then_some((on_classics, theirs / ours >= 5.0));
    vec![
        ("At least 7 times as fast as ISS on the variants, by geometric mean; the goal is 10", speed),
        ("None takes us over 50 ms and twice ISS's time", slow),
        ("At most 3 time-outs", time_outs),
        ("We finish at least half of those that ISS does not", finished),
        ("hardest-1106 at 5 times ISS's speed, by total time", on_classics),
        ("Under 256 MB on any puzzle", peak.map(|peak| (format!("{peak:.0} MB"), peak < 256.0))),
    ]
}

/// Prints them, and fails if one is not met.
pub fn judge(targets: &[Target]) -> anyhow::Result<()> {
    print(targets);
    let missed = targets.iter().filter(|target| matches!(target.1, Some((_, false)))).count();
    anyhow::ensure!(missed == 0, "{missed} of the targets are not met");
    Ok(())
}

pub fn print(targets: &[Target]) {
    println!("\n| Target | Measured | |\n|---|---|---|");
    for (wording, result) in targets {
        match result {
            Some((measured, met)) => println!("| {wording} | {measured} | {} |", if *met { "met" } else { "NOT MET" }),
            None => println!("| {wording} | | not measured |"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::record::sample;
    use super::*;

    #[test]
    fn our_time_outs_count_against_us_and_the_peers_are_in_no_mean() {
        let records = [
            sample("unique", 1.0, Peer::Finished(64.0)),
            sample("unknown", 1000.0, Peer::Finished(250.0)),
            sample("unique", 1.0, Peer::TimedOut),
            sample("unknown", 1000.0, Peer::TimedOut),
            sample("unknown", 1000.0, Peer::TimedOut),
        ];
        let results: Vec<_> = of_records(&records).into_iter().map(|target| target.1).collect();
        assert_eq!(results[0].as_ref().unwrap().0, "4.00 times");
        let shares = [("1 of 2", false), ("3 of 5", true), ("1 of 3", false)];
        assert_eq!(results[1..4], shares.map(|(share, is_met)| Some((share.into(), is_met))));
        assert_eq!(results[4], None);
    }

    #[test]
    fn far_slower_means_over_50_ms_and_twice_the_time_or_a_time_out() {
        let is_far_slower = |verdict, ours, theirs| sample(verdict, ours, Peer::Finished(theirs)).is_far_slower();
        assert!(is_far_slower("unique", 51.0, 25.0) && is_far_slower("unknown", 20_000.0, 15_000.0));
        assert!(!is_far_slower("unique", 49.0, 1.0) && !is_far_slower("unique", 100.0, 51.0));
    }
}
