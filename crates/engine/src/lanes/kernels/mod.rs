//! The kernels. Each removes only values that its constraint rules out, and fails a lane whose rows are all fixed and
//! break the constraint. Between those two it may do more or less than the propagator that it stands for.

mod accepts;
mod band;
mod cage;
mod count;
mod distinct;
mod distinct_among;
mod linear;
mod sequences;
mod sum;
mod table;
mod variety;

pub use accepts::Accepts;
pub use band::{Band, MAX_SIDE};
pub use cage::Cage;
pub use count::{Clause, Count, Spread};
pub use distinct::{Crossings, Distinct, Peers};
pub use distinct_among::DistinctAmong;
pub use linear::Linear;
pub use sequences::{Before, First};
pub use sum::Sum;
pub use table::{Pair, Table};
pub use variety::Variety;

use super::Sweep;
use fearless_simd::Simd;

macro_rules! kernels {
    ($($name:ident),*) => {
        pub enum Kernel {
            $($name($name),)*
        }

        $(impl From<$name> for Kernel {
            fn from(kernel: $name) -> Self {
                Self::$name(kernel)
            }
        })*

        impl Kernel {
            #[inline(always)]
            pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
                match self {
                    $(Self::$name(kernel) => kernel.run(sweep),)*
                }
            }
        }
    };
}

kernels!(
    Accepts,
    Band,
    Before,
    Cage,
    DistinctAmong,
    Clause,
    Count,
    Crossings,
    Distinct,
    First,
    Linear,
    Pair,
    Peers,
    Spread,
    Sum,
    Table,
    Variety
);
