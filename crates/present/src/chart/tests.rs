use super::font::{Label, in_own_letters};
use super::recorder::Mark;
use super::scale::{Scale, estimate_words, words};
use super::*;
use crate::tests::samples::{awkward_charts, ordinary_charts};
use crate::text::one_line;
use plotters::style::text_anchor::{HPos, VPos};
use plotters::style::{Color, FontTransform, RGBColor};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use retort_engine::stats::Estimate;
use retort_findings::{Axis, Bar, HeatCell, Plot, Point, Series, Unit};
use std::cell::RefCell;

fn all_charts() -> Vec<Chart> {
    [ordinary_charts(), awkward_charts()].concat()
}

/// Left, top, right and bottom.
fn bounds(Label { text, at: (x, y), face, anchor, turn, .. }: &Label) -> [i32; 4] {
    let (length, size) = (face.width(text), face.size as i32);
    let top = if matches!(anchor.v_pos, VPos::Top) { *y } else { y - size / 2 };
    match anchor.h_pos {
        _ if matches!(turn, FontTransform::Rotate270) => [x - size / 2, *y, x + size / 2, y + length],
        HPos::Left => [*x, top, x + length, top + size],
        HPos::Center => [x - length / 2, top, x + length / 2, top + size],
        HPos::Right => [x - length, top, *x, top + size],
    }
}

fn plot_alone(plot: &Plot, width: i32) -> Page {
    let mut page = Page::new(width, 1, 1.0, one_line);
    panels::draw(&mut page, plot).unwrap();
    page
}

/// Every kind of plot, with names and numbers of all sizes.
fn random_charts(seed: u64) -> [Chart; 7] {
    let rng = RefCell::new(Pcg32::seed_from_u64(seed));
    let below = |end: usize| rng.borrow_mut().next_u32() as usize % end;
    let unit = [Unit::Number, Unit::Whole, Unit::Share, Unit::Points][below(4)];
    let size = if unit == Unit::Share { [1e-5, 0.1, 1.0][below(3)] } else { [0.01, 1.0, 40.0, 3e6][below(4)] };
    let offset = if unit == Unit::Share { 0.0 } else { below(3) as f64 / 2.0 };
    let value = || (below(1001) as f64 / 1000.0 - offset) * size;
    let estimate = || {
        let mut values = [value(), value(), value()];
        values.sort_by(f64::total_cmp);
        Estimate { low: values[0], value: values[1], high: values[2] }
    };
    let longest = 1 + below(6);
    let name = || ["Wm ", "always-", "7", "李", "concede "][below(5)].repeat(1 + below(longest));
    let (few, many) = (1 + below(16), 1 + below(60));
    let names = |count| (0..count).map(|_| name()).collect::<Vec<_>>();
    let axis = Axis::new(name(), unit);
    let x = if below(2) == 0 { Axis::new(name(), Unit::Number) } else { Axis::of_names(name(), names(many)) };
    let points = || (0..many).map(|x| Point { x: x as f64, y: estimate() }).collect();
    let series: Vec<_> = (0..few).map(|colour| Series { label: name(), colour, points: points() }).collect();
    let bars = (0..many).map(|colour| Bar { label: name(), estimate: estimate(), colour }).collect();
    let rows = (0..many).map(|_| (name(), (0..few).map(|_| value()).collect())).collect();
    let cells = (0..few).map(|_| (0..many).map(|_| Some(HeatCell { value: value(), text: name() })).collect());
    let (cells, y) = (cells.collect(), Axis::of_names(name(), names(few)));
    let lines = Plot::Lines { x: x.clone(), y: axis.clone(), series: series.clone(), level: Some(value()) };
    let heat = Plot::Heat { x: x.clone(), y, scale: axis.clone(), middle: value(), cells };
    let panels = |plot: &Plot| Plot::Panels(names(1 + below(4)).into_iter().map(|name| (name, plot.clone())).collect());
    [
        panels(&lines),
        panels(&heat),
        Plot::Bars { axis: axis.clone(), bars },
        Plot::Stacked { axis: axis.clone(), parts: names(few), rows },
        lines,
        Plot::Columns { x, y: axis, series },
        heat,
    ]
    .map(|plot| Chart { name: format!("seed {seed}"), title: name(), caption: name(), plot })
}

#[test]
fn any_chart_can_be_drawn_in_both_formats() {
    for chart in awkward_charts().into_iter().chain((0..8).flat_map(random_charts)) {
        assert!(png(&chart, None).unwrap().starts_with(b"\x89PNG"));
        assert!(roxmltree::Document::parse(&inline(&chart, PHONE, 1.0)).is_ok());
    }
}

#[test]
fn no_label_is_clipped_or_overlaps_another() {
    for (nth, chart) in all_charts().into_iter().chain((0..200).flat_map(random_charts)).enumerate() {
        let size = "1200x675".parse().ok().filter(|_| nth % 23 == 0);
        let files = [whole(&chart, one_line, None), whole(&chart, |text| in_own_letters(&one_line(text)), size)];
        for picture in files.map(Result::unwrap).into_iter().chain([plot_alone(&chart.plot, PHONE)]) {
            let marks = picture.recorder.take().0;
            let labels = marks.iter().filter_map(|mark| match mark {
                Mark::Text(label) => Some((&label.text, bounds(label))),
                _ => None,
            });
            let mut labels: Vec<_> = labels.collect();
            labels.sort_by(|a, b| a.1[1].cmp(&b.1[1]));
            for (nth, (text, a)) in labels.iter().enumerate() {
                let inside = a[0] >= 0 && a[1] >= 0 && a[2] <= picture.width && a[3] < picture.height();
                assert!(inside, "{}: `{text}` is clipped at {}", chart.name, picture.width);
                for (other, b) in labels[nth + 1..].iter().take_while(|(_, b)| b[1] < a[3]) {
                    let apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                    assert!(apart, "{}: `{text}` overlaps `{other}` at {}", chart.name, picture.width);
                }
            }
        }
    }
}

#[test]
fn every_svg_is_well_formed_and_keeps_users_text() {
    for chart in all_charts() {
        let svg = svg(&chart, None);
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{}", chart.name);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let lines = document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
        let text = lines.map(str::trim).collect::<Vec<_>>().join(" ");
        assert!(text.starts_with(&one_line(&chart.title)) && text.ends_with(&one_line(&chart.caption)), "{text}");
    }
}

#[test]
fn bars_in_a_png_are_as_long_as_their_values() {
    let bytes = png(&ordinary_charts()[0], None).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let row = reader.next_frame(&mut pixels).unwrap().line_size;
    let length = |RGBColor(r, g, b)| {
        pixels.chunks(row).map(|row| row.chunks(3).filter(|pixel| *pixel == [r, g, b]).count()).max().unwrap() as f64
    };
    let (lem, countess) = (length(palette::series(0)), length(palette::series(1)));
    assert!((lem / (lem + countess) - 0.146).abs() < 0.002, "{lem} and {countess}");
}

#[test]
fn a_png_spells_out_what_the_font_cannot_show() {
    assert_eq!(in_own_letters("Zoe\u{308} 李小龙 Иван"), "Zoë Li Xiao Long Иван");
    assert!(svg(&awkward_charts()[0], None).contains("李小龙"));
}

#[test]
fn a_share_is_none_or_all_only_when_it_is_so() {
    let shares = [0.0, 1e-9, 0.00004, 0.146, 0.9996, 1.0 - 1e-9, 1.0].map(|share| words(share, Unit::Share, 1, false));
    assert_eq!(shares, ["0%", "<0.001%", "0.004%", "14.6%", "99.96%", ">99.999%", "100%"]);
    assert_eq!(
        [0.031, -0.031, -1e-9].map(|v| estimate_words(Estimate::exact(v), Unit::Points)),
        ["+3.1", "−3.1", "0.0"]
    );
}

#[test]
fn ticks_are_round_and_whole_axes_have_no_fractions() {
    let ticks = |high: f64, unit| {
        let scale = Scale::from_zero(&[high], unit);
        scale.labels(&scale.round_values(5)).join(" ")
    };
    assert_eq!(ticks(0.854, Unit::Share), "0% 20% 40% 60% 80% 100%");
    assert_eq!(ticks(0.3, Unit::Number), "0 0.1 0.2 0.3");
    assert_eq!(ticks(2.0, Unit::Whole), "0 1 2");
    assert_eq!(ticks(-0.04, Unit::Points), "−4 −3 −2 −1 0");
}

#[test]
fn a_line_that_would_hide_another_is_dashed() {
    let dashed = |chart: &Chart| {
        let marks = plot_alone(&chart.plot, WIDE).recorder.take().0;
        // A solid line is one path, and so is its sample in the key.
        marks.iter().filter(|mark| matches!(mark, Mark::Path(path, 3, _) if !path.is_empty())).count() > 4
    };
    let mut chart = ordinary_charts().swap_remove(1);
    assert!(!dashed(&chart));
    let Plot::Lines { series, .. } = &mut chart.plot else { panic!("not a chart of lines") };
    series[1].points = series[0].points.clone();
    assert!(dashed(&chart));
}

#[test]
fn both_files_have_the_size_that_is_asked_for() {
    let chart = &ordinary_charts()[1];
    for (asked, width, height) in [("1200x675", 1200, 675), ("300×900", 300, 900), ("900 X 300", 900, 300)] {
        let size = Some(asked.parse().unwrap());
        let reader = png::Decoder::new(std::io::Cursor::new(png(chart, size).unwrap())).read_info().unwrap();
        assert_eq!(reader.info().size(), (width, height));
        assert!(svg(chart, size).contains(&format!("width=\"{width}\" height=\"{height}\"")));
    }
    assert!(["wide", "1200x", "20x20", "5000"].iter().all(|text| text.parse::<Size>().is_err()));
}

#[test]
fn small_multiples_share_a_scale_and_name_every_row() {
    let rows: Vec<String> = (0..40).map(|row| format!("row {row}")).collect();
    let heat = |value| {
        let cells = vec![vec![Some(HeatCell { value, text: String::new() })]; rows.len()];
        let (x, y) = (Axis::of_names("x", vec!["only".into()]), Axis::of_names("y", rows.clone()));
        (String::new(), Plot::Heat { x, y, scale: Axis::new("rate", Unit::Share), middle: 0.5, cells })
    };
    let marks = plot_alone(&Plot::Panels(vec![heat(0.75), heat(1.0)]), WIDE).recorder.take().0;
    let count = |is: &dyn Fn(&Mark) -> bool| marks.iter().filter(|mark| is(mark)).count();
    assert!(rows.iter().all(|row| count(&|mark| matches!(mark, Mark::Text(label) if label.text == *row)) == 2));
    // On a scale of its own, the first would have the deepest shade. The key has each shade once more.
    let half = palette::shade(palette::SHADES / 2).rgb();
    assert_eq!(count(&|mark| matches!(mark, Mark::Rectangle(_, colour) if colour.rgb == half)), rows.len() + 1);
}
