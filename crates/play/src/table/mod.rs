//! A contest played by people: a log of moves, dice and corrections, replayed from the start for every view.

mod dice;
mod menu;
mod outlook;
mod score;
mod session;
mod sitting;
mod view;

pub use menu::{Choice, Menu};
pub use outlook::Outlook;
pub use score::SideScore;
pub use session::Grant;
pub use sitting::{Entry, Logged, Seat, Sitting, VERSION};
pub use view::{Offer, Paragraph, View, Waiting};
