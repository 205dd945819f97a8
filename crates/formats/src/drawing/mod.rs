//! Another tool's drawing as data, and that as the language's shapes. Lengths are in cells.

mod hue;
mod marks;
mod outline;
mod paint;
mod shapes;

pub use hue::{HUES, Hue};
pub use marks::{Cage, CageStyle, Head, Label, Mark, MarkKind, Shape, Stroke};
pub use ninefold_render::geometry::{Point, Vec2, turned};
pub use ninefold_render::scene::{Colour, Depth};
pub use outline::Outline;
pub use paint::painted;
pub use shapes::{Caption, Figure, css};
