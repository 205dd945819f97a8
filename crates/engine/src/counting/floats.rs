//! Eight floats side by side, in operations that the compiler turns into vector instructions.

pub const LANES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Floats(pub [f32; LANES]);

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl std::ops::$operator for Floats {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, |a, b| a.$method(b))
            }
        }
    )*};
}

lanewise!(Add add, Sub sub, Mul mul, Div div);

impl Floats {
    #[inline(always)]
    pub fn all(number: f32) -> Self {
        Self([number; LANES])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.max(Self::default() - self)
    }

    /// Close for the short steps from which a drift is read, and positive for all that we take.
    #[inline(always)]
    pub fn exp(self) -> Self {
        let (one, x) = (Self::all(1.0), self * Self::all(0.25));
        let root = one + x * (one + x * (Self::all(0.5) + x * Self::all(1.0 / 6.0)));
        (root * root) * (root * root)
    }

    #[inline(always)]
    pub fn total(all: &[Self]) -> Self {
        let mut total = Self::default();
        for &floats in all {
            total = total + floats;
        }
        total
    }
}
