//! What a chart shows, apart from how it is drawn.

use retort_engine::stats::Estimate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Chart {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    /// One sentence on how to read it.
    pub caption: String,
    pub plot: Plot,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Plot {
    /// A horizontal bar a row, from zero, with a whisker for its interval and its value written out.
    Bars { axis: Axis, bars: Vec<Bar> },
    /// A horizontal bar a row, cut into `parts`: each row has a label and a share for each part.
    Stacked { axis: Axis, parts: Vec<String>, rows: Vec<(String, Vec<f64>)> },
    /// Lines, each with the band between its points' `low` and `high`. `level` is a dashed line at that y.
    Lines { x: Axis, y: Axis, series: Vec<Series>, level: Option<f64> },
    /// A column at each whole x, the series stacked.
    Columns { x: Axis, y: Axis, series: Vec<Series> },
    /// `cells[row][column]`, coloured by distance from `middle`. The axes' `names` label columns and rows.
    Heat { x: Axis, y: Axis, scale: Axis, middle: f64, cells: Vec<Vec<Option<HeatCell>>> },
    /// Small multiples: plots of lines or heat maps, each under its name, with one scale and one key for all.
    Panels(Vec<(String, Plot)>),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Axis {
    pub label: String,
    pub unit: Unit,
    /// If there are any, the axis holds these at 0, 1, 2 and so on, in place of numbers.
    pub names: Vec<String>,
    /// The least and the most that it shows of what was measured, if that is not left to the values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Number,
    /// Ticks fall on whole numbers only.
    Whole,
    /// A fraction, shown as a percentage.
    Share,
    /// A difference of fractions, shown as signed points.
    Points,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Bar {
    pub label: String,
    pub estimate: Estimate,
    /// A place in the palette. A side keeps its own in every chart.
    pub colour: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Series {
    pub label: String,
    pub colour: usize,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Point {
    pub x: f64,
    pub y: Estimate,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HeatCell {
    pub value: f64,
    /// Written in the cell where there is room.
    pub text: String,
}

impl Chart {
    pub fn new(name: &str, title: &str, caption: &str, plot: Plot) -> Self {
        Self { name: name.into(), title: title.into(), caption: caption.into(), plot }
    }
}

impl Series {
    pub fn new(label: impl Into<String>, colour: usize, points: impl IntoIterator<Item = (f64, Estimate)>) -> Self {
        Self { label: label.into(), colour, points: points.into_iter().map(|(x, y)| Point { x, y }).collect() }
    }
}

impl Axis {
    pub fn new(label: impl Into<String>, unit: Unit) -> Self {
        Self { label: label.into(), unit, names: Vec::new(), range: None }
    }

    pub fn of_names(label: impl Into<String>, names: Vec<String>) -> Self {
        Self { label: label.into(), unit: Unit::Whole, names, range: None }
    }
}
