use retort_engine::stats::Estimate;
use schemars::JsonSchema;
use serde::Serialize;

/// A header and its rows. `name` is the CSV file's stem; a table that is only shown has none.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Table {
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cell {
    Empty,
    Text(String),
    Whole(i128),
    Number(f64),
    /// A number already put into words for people, such as "14.6%". It lines up on the right.
    Figure(String),
}

/// The cells of one row, from values of any type that gives [`Cells`].
#[macro_export]
macro_rules! row {
    ($($cells:expr),* $(,)?) => { [$($crate::Cells::cells($cells)),*].concat() };
}

/// What fills one column of a row, or several.
pub trait Cells {
    fn cells(self) -> Vec<Cell>;
}

impl<T: Into<Cell>> Cells for T {
    fn cells(self) -> Vec<Cell> {
        vec![self.into()]
    }
}

impl Cells for Vec<Cell> {
    fn cells(self) -> Vec<Cell> {
        self
    }
}

/// Its value, and then the ends of its interval.
impl Cells for Estimate {
    fn cells(self) -> Vec<Cell> {
        row![self.value, self.low, self.high]
    }
}

impl Table {
    pub fn named<S: Into<String>>(name: &str, columns: impl IntoIterator<Item = S>) -> Self {
        Self { name: name.into(), columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn new<S: Into<String>>(columns: impl IntoIterator<Item = S>) -> Self {
        Self::named("", columns)
    }

    pub fn push(&mut self, row: Vec<Cell>) {
        debug_assert_eq!(row.len(), self.columns.len(), "a row of {:?}", self.columns);
        self.rows.push(row);
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Empty }
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

macro_rules! cells_from {
    ($($type:ty),* => $convert:expr) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                $convert(value)
            }
        }
    )*};
}
cells_from!(&str, &String, String => |text| Self::Text(ToString::to_string(&text)));
cells_from!(i32, i64, u32, u64, usize => |whole| Self::Whole(whole as i128));
