pub mod samples;

use super::text::{decimal, harmless};
use super::*;
use pulldown_cmark::{Event, Options, Parser, Tag};
use retort_findings::{Section, Table, row};
use samples::HOSTILE;
use unicode_width::UnicodeWidthStr;

fn plain(width: usize) -> String {
    anstream::adapter::strip_str(&terminal::render(&samples::findings(), width)).to_string()
}

#[test]
fn numbers_are_plain_decimals_of_twelve_places_at_most() {
    let numbers = [0.1 + 0.2, 1e-7, 1e-13, -1e-13, 2.0 / 3.0, 1e21, 100.0, 123_456.7, 9.999_999_999_999_9, -2.5];
    let expected = "0.3 0.0000001 0 0 0.666666666667 1000000000000000000000 100 123456.7 10 -2.5";
    assert_eq!(numbers.map(decimal).join(" "), expected);
}

#[test]
fn csv_text_is_never_a_formula_and_numbers_are_left_alone() {
    let mut table = Table::named("t", ["=head", "n"]);
    for text in ["=1+1", "@x", "-2", "+14", "-5%", "-2+3", "\t=1", "-inf", "a,\"é\""] {
        table.push(row![text, -1]);
    }
    let expected =
        "'=head,n\n'=1+1,-1\n'@x,-1\n-2,-1\n+14,-1\n-5%,-1\n'-2+3,-1\n' =1,-1\n'-inf,-1\n\"a,\"\"é\"\"\",-1\n";
    assert_eq!(String::from_utf8(csv::render(&table).unwrap()).unwrap(), expected);
}

#[test]
fn json_has_the_words_and_each_data_table() {
    let json: serde_json::Value = serde_json::from_str(&json::render(&samples::findings())).unwrap();
    assert_eq!(json["sentences"][1], HOSTILE);
    assert_eq!(json["warnings"][0], "One line of the policy never fired.");
    let rows = serde_json::json!([
        { "side": "lem", "wins": 146, "win_rate": 0.3 },
        { "side": "=1+1", "wins": 0, "win_rate": null },
    ]);
    assert_eq!(json["summary"], rows);
}

#[test]
fn the_terminal_lines_up_wide_letters_and_skips_what_it_cannot_show() {
    let text = plain(80);
    let table = "  side       wins  95% interval\n  李小龙    14.6%     14.5–14.7\n  Countess   5.4%\n";
    assert!(text.contains(table), "{text}");
    assert!(!text.contains("Empty") && !text.contains("On curve"), "{text}");
}

#[test]
fn a_table_keeps_within_the_terminal_and_loses_no_column() {
    for width in [40, 60, 80, 120] {
        let text = plain(width);
        let before_verbatim = text.split("```").next().unwrap();
        assert!(before_verbatim.lines().all(|line| line.width() <= width), "{text}");
        assert!(["0.125", "0.875", "1000000", "Isles"].iter().all(|cell| before_verbatim.contains(cell)), "{text}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    assert_eq!(harmless("a\u{1b}[2J\r\nb\tc\r\u{9b}\u{202e}"), "a\u{fffd}[2J\nb c\u{fffd}\u{fffd}\u{fffd}");
    let text = terminal::render(&samples::findings(), 80);
    assert!(!text.contains("\u{1b}[31m") && !text.contains('\0'));
}

#[test]
fn a_markdown_reader_gets_users_text_back_as_text() {
    let page = markdown::render(&samples::findings());
    let (mut text, mut images) = (String::new(), Vec::new());
    for event in Parser::new_ext(&page, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(words) => text += &words,
            Event::Start(Tag::Image { dest_url, .. }) => images.push(dest_url.to_string()),
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Emphasis | Tag::List(_)) => {
                panic!("{event:?} in {page}")
            }
            _ => {}
        }
    }
    // In a heading, a paragraph, a table and a verbatim block.
    assert_eq!(text.matches(&harmless(HOSTILE)).count(), 4, "{text}");
    assert_eq!(images, ["wins.png", "curve.png", "lengths.png", "outcomes.png"]);
}

#[test]
fn a_page_escapes_users_text_and_folds_only_what_has_something_to_show() {
    let Findings { title, sections } = samples::findings();
    let page = html::handout(&title, "for `<i>`", &[], &sections);
    assert!(page.contains("<h1>Lem &amp; the &lt;Countess&gt;</h1>") && !page.contains("<b>") && !page.contains("<i>"));
    assert!(page.contains("<details><summary><h3>On wins</h3>") && !page.contains("Empty"));
}

#[test]
fn the_files_are_the_same_bytes_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| files(&samples::findings()).unwrap())
    };
    let one = on(1);
    assert_eq!(one.iter().take(3).map(|(name, _)| name).collect::<Vec<_>>(), ["summary.csv", "wins.svg", "wins.png"]);
    assert!(one == on(3));
}

#[test]
#[ignore = "writes every sample to target/gallery, to be looked at"]
fn gallery() {
    let mut findings = samples::findings();
    let blocks = samples::awkward_charts().into_iter().map(Block::Chart).collect();
    findings.sections.push(Section { heading: "Awkward charts".into(), blocks });
    let mut all = files(&findings).unwrap();
    all.push(("report.html".into(), html::handout(&findings.title, "", &[], &findings.sections).into()));
    all.push(("report.md".into(), markdown::render(&findings).into()));
    all.push(("terminal.txt".into(), terminal::render(&findings, 80).into()));
    let folder = std::path::Path::new("../../target/gallery");
    std::fs::create_dir_all(folder).unwrap();
    all.into_iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
}
