//! Answers to findings: sentences, tables and charts. A file that has a namesake in `retort-questions` words its answer.

mod ablate;
mod advise;
mod assign;
mod charts;
mod compare;
mod concede;
mod expect;
mod grades;
pub mod keys;
pub mod plan;
pub mod players;
mod replay;
pub mod report;
pub mod run;
mod solve;
mod sweep;
mod tournament;
mod trial;
mod tune;
pub mod worksheet;
mod worth;

use retort_engine::game::Outline;
use retort_engine::stats::figure::{count, counted, size};
use retort_findings::{Findings, Section};
use retort_language::keys::Setting;
use retort_questions::ties::MEMBERS;
use retort_questions::trial::{Trials, Tried};
use retort_questions::{Answer, Found};

/// What a sweep's captions call the share that they mark, unless the user marks another.
pub(crate) const EVEN_MATCH: &str = "an even match";

/// All that there is to say of an answer.
pub fn findings(answer: &Answer) -> Findings {
    let Answer { outline, found, tie_break, .. } = answer;
    let ties = tie_break.iter().map(|tried| tie_warning(outline, tried));
    Findings::new(&answer.title, sections(outline, found).into_iter().chain(ties).chain(players::section(answer)))
}

/// Another order of names, which moves the result.
pub fn tie_warning(outline: &Outline, Tried { side, change, difference, .. }: &Tried) -> Section {
    let (name, things, mut section) = (&outline.sides[*side].name, &change.label, Section::new(""));
    let (points, way) = (size(*difference), if difference.value > 0.0 { "more" } else { "less" });
    let found = format!(
        "The scripts' result hangs on an alphabetical tie-break among the {things}: {name} wins {points} points {way}"
    );
    match &*change.key {
        MEMBERS => section.warning(format!("{found} with their keys in the opposite order.")),
        _ => section.warning(format!("{found} if ties go in another order.")).add(keys::change(outline, &change.to)),
    };
    section
}

fn sections(outline: &Outline, found: &Found) -> Vec<Section> {
    let note = |trials: &Trials, verb: &str| {
        let mut note = Section::new("");
        if trials.tried.is_empty() && trials.left_out.is_empty() {
            note.text(format!("This rule system has nothing here to {verb}."));
            note.hint("`retort compare` measures any one change.");
        }
        note
    };
    match found {
        Found::Check { start, expectations } => {
            let mut section = Section::new("");
            section.story(start).warnings(&outline.warnings);
            for expectation in expectations {
                let what = expect::in_words(outline, *expectation);
                section.text(format!("It expects that {what}; `retort run` tests that."));
            }
            section.text("The scenario is valid.");
            vec![section]
        }
        Found::Run(ran) => run::sections(outline, ran),
        Found::Replay(story) => vec![replay::section("", outline, story)],
        Found::Sweep(swept) => vec![sweep::section(outline, swept)],
        Found::Compare(compared) => vec![compare::section("", outline, compared)],
        Found::Tournament(played) => vec![tournament::section("", outline, played)],
        Found::Tune(tuned) => vec![tune::section(outline, tuned)],
        Found::Report(report) => report::sections(report),
        Found::Worksheet(laid) => worksheet::sections(outline, laid),
        Found::Worth(priced) => {
            [note(&priced.trials, "price")].into_iter().chain(worth::sections(["", "Tiers"], outline, priced)).collect()
        }
        Found::Ablate(ablated) => vec![note(&ablated.trials, "deny"), ablate::section("", outline, ablated)],
        Found::Solve(solved) => solve::sections(outline, solved),
        Found::Advise(advice) => vec![advise::section(outline, advice)],
        Found::Plan(planned) => vec![plan::section(outline, planned, [plan::table("plan", outline, planned)])],
        Found::Concede(guided) => guided.iter().flat_map(|it| concede::sections(outline, it)).collect(),
        Found::Assign(assigned) => assign::sections(outline, assigned),
        Found::Strengthen(trials) => vec![assign::without_sheets(outline, trials)],
    }
}

/// How much was played, how fast and by which engine. It belongs in no file.
pub fn account(Answer { outline, played, is_lowered, is_capped, time, .. }: &Answer, seed: u64) -> Section {
    let (mut section, contest, seconds) = (Section::new(""), outline.contest, time.as_secs_f64());
    let engines = Vec::from_iter(played.engines.iter().copied()).join(" and ");
    if played.duels == 0 {
        return section;
    }
    let each = format!(" in all and up to {} a variant,", count(played.most_duels));
    let (all, each) = (counted(played.duels, contest), if played.duels > played.most_duels { &each } else { "" });
    section.text(format!("{all}{each} from seed {seed}, in {seconds:.3} s on the {engines} engine."));
    if let Some(why) = played.why_scalar {
        section.text(format!(
            "The scalar engine plays one {contest} at a time, which is slower. It was needed because {why}."
        ));
    }
    if *is_lowered {
        section.text("Skilled play is slower than a script, so that is fewer than the usual million.");
    }
    if *is_capped {
        section.warning("The precision may fall short of what was asked for: duels have a cap, and no number of them shrinks a learner's own error.");
    }
    section
}

/// "a, b and c".
pub fn listed(words: impl IntoIterator<Item: Into<String>>) -> String {
    match &Vec::from_iter(words.into_iter().map(Into::<String>::into))[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        one => one.concat(),
    }
}

/// A share as it was given: "42.5%".
pub(crate) fn exact_percent(share: f64) -> String {
    format!("{}%", (share * 1e11).round() / 1e9)
}

/// Settings as a shell would take them, each after `option`.
pub fn pasteable(option: &str, settings: &[Setting]) -> String {
    Vec::from_iter(settings.iter().map(|setting| format!("{option} {}", quoted(setting)))).join(" ")
}

/// Settings, for a CSV file, where a leading `--set` would look like a formula.
pub fn in_one_cell(settings: &[Setting]) -> String {
    Vec::from_iter(settings.iter().map(quoted)).join(" ")
}

fn quoted(setting: &Setting) -> String {
    let setting = &setting.to_string();
    let is_plain = setting.chars().all(|c| c.is_alphanumeric() || "._-=%".contains(c));
    shlex::try_quote(setting).ok().filter(|_| !is_plain).map_or(setting.clone(), String::from)
}
