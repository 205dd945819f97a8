//! How the program ends.

use ninefold_core::Verdict;

use std::process::ExitCode;

/// How the work on a puzzle went. A batch ends with the greatest of its statuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    Negative,
    Stopped,
    BadInput,
    Internal,
}

impl Status {
    pub fn of_verdict(verdict: Verdict) -> Self {
        Self::of((verdict != Verdict::Unknown).then_some(verdict == Verdict::Unique))
    }

    /// For an answer of yes or no, or none.
    pub fn of(success: Option<bool>) -> Self {
        success.map_or(Self::Stopped, |success| if success { Self::Success } else { Self::Negative })
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
            // EX_SOFTWARE in sysexits.h.
            Self::Internal => 70,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}
