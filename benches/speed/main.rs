//! `cargo bench --bench speed`: the product and the baseline turn about, as ratios of medians.
//!
//! Every figure is of a whole command, from its start to its finished files. Words after `--` keep only the rows whose
//! labels hold one of them, and `--quick` takes three turns in place of seven.

mod ordinary;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const BASELINE_DUELS: f64 = 1e6;

/// The scenario and its options, and how many duels to time.
const SPEEDS: &[(&str, f64)] = &[
    ("nobles", 20e6),
    ("tavern", 20e6),
    ("nobles --engine avx2", 10e6),
    ("nobles --engine scalar", 1e6),
    ("nobles --set rules.dice=2d10", 10e6),
    ("natural-twenty", 10e6),
    ("second-wind", 10e6),
    ("composure", 5e6),
    ("hard-bargain", 1e6),
    ("council", 5e6),
    ("mob", 10e6),
    ("mob --set rules.team_turns=everyone", 5e6),
    ("trial", 5e6),
    ("cleric-and-cultist", 4e6),
    ("embassy", 1e6),
    ("petition", 40e6),
    ("influence", 10e6),
    ("negotiation", 10e6),
    ("contest", 10e6),
    ("nobles-rules.toml", 10e6),
    ("nobles-rules.toml --engine avx2", 5e6),
    ("nobles-rules.toml --engine scalar", 0.5e6),
    ("patrol", 20e6),
];

/// What a user waits for, between skilled players.
const COMMANDS: [&str; 15] = [
    "run",
    "replay --index 1",
    "compare --with sides.party.bonus=1",
    "sweep --vary sides.party.bonus=0..4",
    "tune --vary sides.party.bonus=-8..8 --target party=50%",
    "tournament",
    "worth",
    "ablate",
    "solve",
    "advise --index 1 --move 1",
    "plan",
    "concede",
    "worksheet",
    "report --brief",
    "report",
];
/// In `benches/waits`. Nothing was tuned on them: a small duel, a large one, a large encounter and a rule file.
const WAITED_ON: [&str; 4] = ["toll", "synod", "harbour", "salon"];

struct Bench {
    folder: tempfile::TempDir,
    wanted: Vec<String>,
}

fn seconds(command: &mut Command) -> f64 {
    let began = Instant::now();
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
    began.elapsed().as_secs_f64()
}

fn turn_about<const N: usize>(mut commands: [Command; N]) -> [f64; N] {
    medians(|| commands.each_mut().map(seconds))
}

/// The median times of some things that take turns.
fn medians<const N: usize>(mut turn: impl FnMut() -> [f64; N]) -> [f64; N] {
    let count = if std::env::args().any(|word| word == "--quick") { 3 } else { 7 };
    let turns: Vec<[f64; N]> = (0..count).map(|_| turn()).collect();
    std::array::from_fn(|which| {
        let mut times: Vec<f64> = turns.iter().map(|turn| turn[which]).collect();
        times.sort_by(f64::total_cmp);
        times[count / 2]
    })
}

/// Plays on this thread alone, with no files to write.
fn seconds_playing(matchup: &retort::Matchup, duels: u64) -> f64 {
    let (alone, began) = (rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(), Instant::now());
    alone.install(|| retort::Run::new().duels(duels).play(matchup)).unwrap();
    began.elapsed().as_secs_f64()
}

/// The most memory that a command holds, in MB, where Linux's `/proc` tells.
fn megabytes(mut command: Command) -> String {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok())
            .or(peak);
        std::thread::sleep(Duration::from_micros(200));
    }
    peak.map_or("?".into(), |kilobytes| format!("{:.0}", kilobytes / 1024.0))
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn wants(&self, label: &str) -> bool {
        self.wanted.is_empty() || self.wanted.iter().any(|word| label.contains(word))
    }

    fn baseline(&self, duels: f64) -> Command {
        let mut command = Command::new(self.path("baseline"));
        command.arg(duels.to_string());
        command
    }

    fn retort(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retort"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.folder.path());
        if !arguments.starts_with("replay") {
            command.args(["--out", "out"]);
        }
        command
    }

    fn run(&self, case: &str, duels: f64, threads: usize) -> Command {
        self.retort(&format!("run {case} --no-skilled --duels {duels} --threads {threads}"))
    }

    /// The sum of some columns of a file that the last command wrote, if it wrote it.
    fn total(&self, file: &str, columns: &[&str]) -> Option<f64> {
        let mut reader = csv::Reader::from_path(self.path("out").join(file)).ok()?;
        let rows = reader.deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap);
        Some(rows.map(|row| columns.iter().map(|column| row[*column].parse::<f64>().unwrap()).sum::<f64>()).sum())
    }

    /// How many d20s the last run rolled in play, if it was of verbal duels.
    fn rolls(&self) -> Option<f64> {
        Some(self.total("tactics.csv", &["opened", "raised"])? + self.total("decisions.csv", &["edges_spent"])?)
    }

    /// These are long enough to be timed once. A command that a system does not offer gets a dash.
    fn waits(&self) {
        let names = WAITED_ON.map(|name| format!("`{name}`")).join(" | ");
        println!("| seconds | {names} | the baseline's million |\n|---|--:|--:|--:|--:|--:|");
        for command in COMMANDS.iter().filter(|command| self.wants(&format!("waits {command}"))) {
            let times = WAITED_ON.map(|name| {
                let mut command = self.retort(command);
                command.arg(format!("{}/benches/waits/{name}.toml", env!("CARGO_MANIFEST_DIR")));
                let (began, output) = (Instant::now(), command.output().unwrap());
                let seconds = format!("{:.1}", began.elapsed().as_secs_f64());
                if output.status.code() == Some(2) { "-".into() } else { seconds }
            });
            println!("| `{command}` | {} | {:.2} |", times.join(" | "), seconds(&mut self.baseline(BASELINE_DUELS)));
        }
    }

    fn speeds(&self) {
        println!("\n| one thread | million duels a second | ns a roll | x baseline |\n|---|--:|--:|--:|");
        for (case, duels) in SPEEDS.iter().filter(|(case, ..)| self.wants(case)) {
            let [baseline, ours] = turn_about([self.baseline(BASELINE_DUELS), self.run(case, *duels, 1)]);
            let ratio = (duels / ours) / (BASELINE_DUELS / baseline);
            let a_roll = self.rolls().map_or(String::new(), |rolls| format!("{:.1}", ours * 1e9 / rolls));
            println!("| `{case}` | {:.3} | {a_roll} | {ratio:.2} |", duels / ours / 1e6);
        }
    }

    fn whole_commands(&self) {
        println!("\n| ratio of times | first, s | second, s | ratio |\n|---|--:|--:|--:|");
        // These steps are too small to change determination, so every cell is the same work as `nobles` itself.
        let grid = "sweep nobles --duels 100000 --vary sides.lem.resolve=1..1.019:0.001 \
                    --vary sides.meligaster.resolve=1..1.019:0.001";
        let pairs = [
            ("threads: `nobles` on one, and on two", self.run("nobles", 60e6, 1), self.run("nobles", 60e6, 2)),
            (
                "start to finish: a million `nobles`, and the baseline's half million",
                self.retort("run nobles"),
                self.baseline(5e5),
            ),
            (
                "sweep: 20 x 20 cells of 100,000 `nobles`, and one run of as many",
                self.retort(grid),
                self.retort("run nobles --duels 40M"),
            ),
            (
                "questions: the baseline's 10 million, and a sweep of as many `nobles` on one thread",
                self.baseline(10e6),
                self.retort("sweep nobles --duels 5M --threads 1 --vary sides.lem.resolve=1,1.001"),
            ),
        ];
        for (label, first, second) in pairs.into_iter().filter(|(label, ..)| self.wants(label)) {
            let [first, second] = turn_about([first, second]);
            println!("| {label} | {first:.3} | {second:.3} | {:.2} |", first / second);
        }
    }

    /// What one more line in both sides' scripts does to the time of a roll in `nobles`.
    fn lines(&self) {
        println!("\n| with the line | x time a roll |\n|---|--:|");
        let nobles =
            std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/nobles.toml")).unwrap();
        let lists = [("respond", &ordinary::RESPONSES[..]), ("reroll", &ordinary::REROLLS)];
        for (list, line) in lists.iter().flat_map(|(list, lines)| lines.iter().map(move |line| (list, line))) {
            let texts = [nobles.clone(), nobles.replace(&format!("{list} = ["), &format!("{list} = [{line:?}, "))];
            let [(plain, few), (longer, many)] = texts.map(|text| self.with_rolls(&text));
            let [plain, longer] = medians(|| [&plain, &longer].map(|it| seconds_playing(it, 500_000)));
            let ratio = (longer / many) / (plain / few);
            println!("| `{line}` | {ratio:.2} |");
        }
    }

    /// A verbal duel, and its mean count of rolls.
    fn with_rolls(&self, text: &str) -> (retort::Matchup, f64) {
        std::fs::write(self.path("it.toml"), text).unwrap();
        seconds(&mut self.run("it.toml", 5e3, 1));
        (retort::Scenario::from_toml(text).unwrap().matchup().unwrap(), self.rolls().unwrap() / 5e3)
    }

    fn random_duels(&self) {
        let time = |seed| {
            let (matchup, rolls) = self.with_rolls(&ordinary::duel(seed));
            let duels = (3e6 / rolls) as u64;
            (medians(|| [seconds_playing(&matchup, duels)])[0] * 1e9 / (duels as f64 * rolls), seed)
        };
        let mut times = Vec::from_iter((0..200).map(time));
        times.sort_by(|one, other| one.0.total_cmp(&other.0));
        let ((median, _), (slowest, seed)) = (times[100], times[199]);
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("slowest.toml");
        std::fs::write(&kept, ordinary::duel(seed)).unwrap();
        println!("\n| 200 random duels, ns a roll | median | slowest | ratio |\n|---|--:|--:|--:|");
        println!("| the slowest is in target/tmp | {median:.1} | {slowest:.1} | {:.1} |", slowest / median);
    }

    fn tenfold(&self) {
        println!("\n| ten times the | x rolls | x time | MB before | MB after |\n|---|--:|--:|--:|--:|");
        let lines = |count: usize| {
            let idle =
                (1..count).map(|line| format!("\"concede if dc > {} and ante > 2\", ", 60 + line)).collect::<String>();
            format!("nobles --set 'policies.measured.respond=[{idle}\"raise best\"]'")
        };
        let cases = [
            ("duels (10 to 100 million)", ("nobles".into(), 10e6), ("nobles".into(), 100e6)),
            (
                "determination",
                ("nobles".into(), 2e6),
                (
                    "nobles --set sides.lem.base_determination=80 --set sides.meligaster.base_determination=80".into(),
                    2e6,
                ),
            ),
            (
                "members (11 to 110 peasants)",
                ("mob".into(), 2e6),
                ("mob --set sides.mob.members.peasant.count=110".into(), 2e6),
            ),
            ("script lines (3 to 30)", (lines(3), 5e6), (lines(30), 5e6)),
        ];
        for (label, before, after) in cases.into_iter().filter(|(label, ..)| self.wants(&format!("tenfold {label}"))) {
            let run = |(case, duels): &(String, f64)| self.run(case, *duels, 1);
            let [(small, few), (large, many)] =
                [&before, &after].map(|case| (megabytes(run(case)), self.rolls().unwrap()));
            let [quick, slow] = turn_about([run(&before), run(&after)]);
            println!("| {label} | {:.1} | {:.1} | {small} | {large} |", many / few, slow / quick);
        }
    }
}

fn main() {
    let wanted = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let bench = Bench { folder: tempfile::tempdir().unwrap(), wanted };
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baseline/baseline.rs");
    let flags = ["--edition=2024", "-Copt-level=3", "-Ctarget-cpu=native", "-o"];
    seconds(Command::new("rustc").args(flags).arg(bench.path("baseline")).arg(source));
    std::fs::write(bench.path("nobles-rules.toml"), include_str!("../../tests/cases/nobles-rules.toml")).unwrap();
    bench.waits();
    bench.speeds();
    bench.whole_commands();
    if bench.wants("lines") {
        bench.lines();
    }
    if bench.wants("random") {
        bench.random_duels();
    }
    bench.tenfold();
}
