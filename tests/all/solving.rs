//! `solve`, against a separate implementation's figures, a closed form and sampling.

use crate::support::{Workdir, expected, number};

/// Each side's bounds, in the order of their keys.
pub fn solve(dir: &Workdir, arguments: &str) -> Vec<[f64; 2]> {
    dir.ok(&format!("solve {arguments} --out solved"));
    dir.csv("solved/solve.csv").iter().map(|row| [number(row, "win_low"), number(row, "win_high")]).collect()
}

fn assert_solves_to_expected(case: &str) {
    let rows: Vec<_> =
        expected().into_iter().filter(|row| row["case"] == case && row["measure"].starts_with("win_rate")).collect();
    assert!(!rows.is_empty());
    for alike in rows.chunk_by(|a, b| a["set"] == b["set"]) {
        let option =
            |set: &str| set.strip_prefix("optimal=").map_or(format!("--set {set} "), |it| format!("--optimal {it} "));
        let options: String = alike[0]["set"].split_whitespace().map(option).collect();
        for (row, bounds) in alike.iter().zip(solve(&Workdir::new(), &format!("{case} {options}"))) {
            assert!(bounds.iter().all(|bound| (bound - number(row, "value")).abs() < 1e-7), "{bounds:?} for {row:?}");
        }
    }
}

#[test]
fn novices_is_solved_to_its_expected_values_best_play_included() {
    assert_solves_to_expected("novices");
}

#[test]
fn a_skill_challenge_gives_the_closed_form_and_the_published_figures() {
    let dir = Workdir::new();
    dir.write(
        "it.toml",
        "system = 'skill-challenge'\ndcs = { bluff = 15 }\n[sides.party.members.only]\nskills = { bluff = 0 }",
    );
    for (complexity, published) in (1..).zip([7.047, 1.129, 0.159, 0.021, 0.003]) {
        let (n, p, q) = (f64::from(2 * complexity + 2), 0.3_f64, 0.7);
        let closed = p.powf(n) * (1.0 + n * q + n * (n + 1.0) * q * q / 2.0);
        let [low, high] = solve(&dir, &format!("it.toml --set complexity={complexity}"))[0];
        assert!((low - closed).abs() < 1e-10 && (high - closed).abs() < 1e-10, "{low} to {high}, not {closed}");
        assert!((low * 100.0 - published).abs() <= 0.0005, "{low} is not {published}%");
    }
}

#[test]
fn exchanges_that_cost_nothing_end_unfinished_and_count_a_half() {
    let side = |key| {
        format!("[sides.{key}]\nbase_determination = 2\ntactics = {{ flattery = 5 }}\npolicy = 'always-concede'\n")
    };
    let dir = Workdir::new();
    dir.write("it.toml", format!("system = 'verbal-duel'\n{}{}", side("a"), side("b")));
    let said = dir.ok("solve it.toml --states 60k");
    assert!(said.contains("exact") && said.contains("In 100% it is a tie or unfinished"), "{said}");
}

#[test]
fn it_says_what_a_script_gives_away_and_where() {
    let said = Workdir::new().ok("solve novices");
    assert!(said.contains("8.63 points") && said.contains("2.49 points"), "{said}");
    assert!(said.contains("points lost raise with rhetoric concede"), "{said}");
}

#[test]
fn optimal_is_refused_where_it_is_not_offered() {
    let dir = Workdir::new();
    dir.refuses("solve council --optimal bishop", &["one side or two", "expert"]);
    dir.refuses("solve novices --optimal clark", &["did you mean `clerk`"]);
}

#[cfg(feature = "slow")]
pub mod slow {
    use super::*;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    const TACTICS: [&str; 10] = [
        "allegory",
        "emotional_appeal",
        "flattery",
        "logic",
        "mockery",
        "presence",
        "rhetoric",
        "wit",
        "baiting",
        "red_herring",
    ];

    /// A two-sided verbal duel between `a` and `b`, with up to `most` determination a side.
    pub fn small_duel(seed: u64, most: u32) -> String {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut below = |end: u32| random.next_u32() % end;
        let mut text = String::from("system = 'verbal-duel'\n");
        for side in ["a", "b"] {
            // The first eight can open.
            let first = below(8);
            let second = (first + 1 + below(9)) % 10;
            let [first, second] = [first, second].map(|it| format!("{} = {}", TACTICS[it as usize], 5 + below(6)));
            let (determination, edges) = (2 + below(most - 1), below(3));
            text += &format!("[sides.{side}]\nbase_determination = {determination}\n");
            text += &format!("tactics = {{ {first}, {second} }}\nedges = {{ any = {edges} }}\n");
        }
        text
    }

    /// A diplomatic encounter between `a` and `b`, one against one.
    pub fn small_encounter(seed: u64) -> String {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut below = |end: u32| random.next_u32() % end;
        let side = |side| {
            let (hp, insight, bluff, proofs) = (12 + below(14), 13 + below(6), 2 + below(7), below(2));
            format!(
                "[sides.{side}]\nlevel = 2\nhp = {hp}\npassive_insight = {insight}\nskills = {{ bluff = {bluff} }}\nproofs = {proofs}\n"
            )
        };
        format!("system = 'diplomatic-encounter'\n{}", ["a", "b"].map(side).concat())
    }

    /// The first side's wins less the second's: what best play makes the most of.
    fn lead(bounds: &[[f64; 2]]) -> [f64; 2] {
        [bounds[0][0] - bounds[1][1], bounds[0][1] - bounds[1][0]]
    }

    #[test]
    fn petition_and_patrol_are_solved_to_their_expected_values() {
        assert_solves_to_expected("petition");
        assert_solves_to_expected("patrol");
    }

    #[test]
    fn a_duel_too_large_gets_true_bounds_that_repeat_on_any_threads_and_a_warning() {
        let dir = Workdir::new();
        for threads in [1, 3] {
            let said = dir.ok(&format!("solve nobles --states 300k --memory 50 --threads {threads} --out {threads}"));
            assert!(said.contains("Not exact") && said.contains("true bounds"), "{said}");
        }
        assert_eq!(dir.files("1"), dir.files("3"));
        let lem = &dir.csv("1/solve.csv")[0];
        assert!(number(lem, "win_low") < 0.146 && (0.147..1.0).contains(&number(lem, "win_high")), "{lem:?}");
    }

    #[test]
    fn on_random_scenarios_sampling_agrees_best_play_is_no_worse_and_starved_bounds_hold() {
        const DUELS: f64 = 40_000.0;
        let rules =
            ["", "--set rules.counter_on_equal=true", "--set rules.reroll=better", "--set rules.max_exchanges=2"];
        let policies = ["measured", "random", "always-concede"];
        let duels = (0..8).map(|it| {
            (small_duel(it as u64, 3), format!("{} --set sides.b.policy={}", rules[it % 4], policies[it % 3]))
        });
        let encounters = [(0, 100), (1, 3), (2, 25)]
            .map(|(it, most)| (small_encounter(it), format!("--set rules.max_rounds={most}")));
        let mut exact = 0;
        for (text, settings) in duels.chain(encounters) {
            let dir = Workdir::new();
            dir.write("it.toml", &text);
            let [scripted, best] = ["", "--optimal a"].map(|optimal| {
                let whole = solve(&dir, &format!("it.toml {settings} {optimal} --states 150k"));
                for states in [0, 40, 900] {
                    let starved = solve(&dir, &format!("it.toml {settings} {optimal} --states {states}"));
                    let holds =
                        |(it, whole): (&[f64; 2], &[f64; 2])| it[0] <= whole[1] + 1e-9 && whole[0] <= it[1] + 1e-9;
                    assert!(
                        starved.iter().zip(&whole).all(holds),
                        "{starved:?} leaves out {whole:?}: {settings}\n{text}"
                    );
                }
                whole
            });
            exact += usize::from([&scripted, &best].iter().all(|it| it[0][1] - it[0][0] < 1e-6));
            assert!(
                lead(&best)[1] >= lead(&scripted)[0] - 1e-9,
                "{best:?} is worse than {scripted:?}: {settings}\n{text}"
            );
            dir.ok(&format!("run it.toml {settings} --duels {DUELS} --out run"));
            for (row, [low, high]) in dir.csv("run/summary.csv").iter().zip(scripted) {
                let (rate, error) = (number(row, "win_rate"), 4.0 * (high * (1.0 - low) / DUELS).sqrt() + 1e-9);
                assert!(low - error <= rate && rate <= high + error, "{rate}, {low} to {high}: {settings}\n{text}");
            }
        }
        assert!(exact >= 5, "bounds that are wide prove little, and only {exact} were exact");
    }

    #[test]
    fn the_figure_that_an_unfinished_search_leads_with_lies_between_its_bounds() {
        // The last has bounds a millionth of a point apart, and learners whose brief training would win 52%.
        let toll = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/waits/toll.toml --play skilled --states 3M");
        for (case, is_played) in [("novices --states 300", true), ("novices --states 4500", false), (toll, false)] {
            let dir = Workdir::new();
            let said = dir.ok(&format!("solve {case} --out solved"));
            let first = &dir.csv("solved/solve.csv")[0];
            let percent = said.split_whitespace().find_map(|word| word.split_once('%')?.0.parse::<f64>().ok()).unwrap();
            let bounds = 100.0 * number(first, "win_low") - 0.01..100.0 * number(first, "win_high") + 0.01;
            assert!(said.contains("Not exact") && bounds.contains(&percent), "{said}");
            assert_eq!(said.contains("wins about"), is_played, "{said}");
        }
    }
}
