//! What `retort sweep` draws.

use crate::support::Workdir;

fn texts(svg: &str) -> Vec<&str> {
    svg.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1.trim())).collect()
}

#[test]
fn numbers_are_drawn_in_order_however_they_are_given() {
    let dir = Workdir::new();
    for (values, out) in [("5,-2,10,0", "given"), ("-2,0,5,10", "sorted")] {
        dir.ok(&format!("sweep novices --vary sides.clerk.bonus={values} --vary sides.heckler.bonus={values} --duels 200 --out {out}"));
    }
    for chart in ["sweep.svg", "sweep_lines.svg"] {
        assert!(dir.read(&format!("given/{chart}")) == dir.read(&format!("sorted/{chart}")), "{chart}");
    }
    let lines = dir.read("given/sweep_lines.svg");
    assert!(
        texts(&lines).contains(&"clerk&apos;s bonus on checks") && !lines.contains("sides."),
        "{:?}",
        texts(&lines)
    );
}

#[test]
fn three_keys_draw_a_panel_for_each_value_of_the_third_with_the_users_words_and_size() {
    let dir = Workdir::new();
    let keys = "--vary sides.clerk.bonus=0..2 --vary sides.heckler.bonus=0,1 --vary rules.opening_ante=1,2";
    let look =
        "--title 'A <b> title' --x-label Level --y-label Chance --label rules.opening_ante=Stake --size 1200x675";
    dir.ok(&format!("sweep novices {keys} {look} --duels 100 --out out"));
    for chart in ["sweep", "sweep_lines"] {
        let svg = dir.read(&format!("out/{chart}.svg"));
        for words in ["A &lt;b&gt; title", "Level", "Chance", "Stake: 1", "Stake: 2"] {
            assert!(texts(&svg).contains(&words), "{words} is not in {chart}: {:?}", texts(&svg));
        }
        assert!(svg.contains("width=\"1200\" height=\"675\""));
    }
    let refused = dir.run(&format!("sweep novices {keys} --label rules.raise_ante=x"));
    assert!(refused.status == 2 && refused.stderr.contains("is not varied"), "{}", refused.stderr);
}

#[test]
fn a_chart_takes_a_range_a_mark_and_names_for_its_lines() {
    let dir = Workdir::new();
    let sweep = "sweep novices --vary sides.clerk.bonus=0..6 --duels 200";
    dir.ok(&format!("{sweep} --y-range 40%..80% --mark 65% --line clerk=Ann --out out"));
    let svg = dir.read("out/sweep.svg");
    let texts = texts(&svg);
    let ticks = Vec::from_iter(texts.iter().filter(|text| text.ends_with('%')));
    assert_eq!([*ticks[0], *ticks[ticks.len() - 1]], ["40%", "80%"]);
    assert!(texts.contains(&"Ann") && !texts.contains(&"clerk") && svg.contains("the dashed line is 65%"), "{texts:?}");
    dir.refuses(&format!("{sweep} --y-range 80..40"), &["--y-range", "the lower first"]);
    dir.refuses(&format!("{sweep} --y-range 10..40 --mark 65"), &["outside"]);
    dir.refuses(&format!("{sweep} --line clark=Ann"), &["--line", "did you mean `clerk`"]);
}
