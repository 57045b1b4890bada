//! Running the command in a folder of its own, and reading what it wrote.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Row = BTreeMap<String, String>;

/// An empty folder to run in. Built-in scenarios are there by name.
pub struct Workdir(tempfile::TempDir, Option<&'static str>);

/// The commands that go on to try their answer between skilled players, which takes seconds.
const QUESTIONS: [&str; 13] = [
    "run",
    "replay",
    "sweep",
    "compare",
    "tournament",
    "tune",
    "worth",
    "ablate",
    "solve",
    "advise",
    "concede",
    "assign",
    "report",
];

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Workdir {
    /// In this one, every question gets `--no-skilled`.
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), Some("--no-skilled"))
    }

    /// In this one, commands run just as they are written.
    pub fn as_written() -> Self {
        Self(tempfile::tempdir().unwrap(), None)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// Writes a template, with a script in place of `skilled`, which takes seconds to prepare.
    pub fn new_scripted(&self, format: &str) {
        self.ok(&format!("new {format}"));
        self.script(&format!("{format}.toml"));
    }

    /// Puts the default script in the seats that a file gives to `skilled`.
    pub fn script(&self, file: &str) {
        self.write(file, self.read(file).replace("\"skilled\"", "\"measured\""));
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retort"));
        let mut words = shlex::split(arguments).unwrap();
        if words.first().is_some_and(|first| QUESTIONS.contains(&first.as_str())) && !arguments.contains("--no-skilled")
        {
            words.splice(1..1, self.1.map(String::from));
        }
        command.args(words).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// What a command prints, which must succeed. Runs of white space become one space, so wrapping does not matter.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "retort {arguments}\n{}{}", ran.stdout, ran.stderr);
        ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Asserts exit status 2, and a message that holds each of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 2, "retort {arguments}\n{}{}", ran.stdout, ran.stderr);
        for word in words {
            assert!(ran.stderr.contains(word), "retort {arguments} does not say {word:?}:\n{}", ran.stderr);
        }
    }

    pub fn csv(&self, name: &str) -> Vec<Row> {
        rows(&self.read(name))
    }

    /// Every file in a folder, by name.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())).collect()
    }
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} of {row:?}"))
}

/// A file of this repository.
pub fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// The rows of `tests/expected.csv`, which come from a separate implementation of the rules.
pub fn expected() -> Vec<Row> {
    rows(include_str!("../expected.csv"))
}

/// Holds a million duels of a case within four combined standard errors of each of its expected values.
pub fn assert_meets_expected(case: &str) {
    const DUELS: f64 = 1e6;
    let all: Vec<Row> =
        expected().into_iter().filter(|row| row["case"] == case && !row["set"].contains("optimal")).collect();
    assert!(!all.is_empty());
    for alike in all.chunk_by(|a, b| a["set"] == b["set"]) {
        let dir = Workdir::new();
        let set = if alike[0]["set"].is_empty() { String::new() } else { format!("--set {}", alike[0]["set"]) };
        dir.ok(&format!("run {case} --duels {DUELS} --out out {set}"));
        let rows_of = |file: &str, keys: &[(&str, &str)]| -> Vec<Row> {
            dir.csv(&format!("out/{file}.csv"))
                .into_iter()
                .filter(|row| keys.iter().all(|(key, value)| row[*key] == *value))
                .collect()
        };
        let share = |keys: &[(&str, &str)]| {
            let share: f64 = rows_of("outcomes", keys).iter().map(|row| number(row, "share")).sum();
            (share, share * (1.0 - share))
        };
        for row in alike {
            let (found, variance) = match row["measure"].split(' ').collect::<Vec<_>>()[..] {
                ["win_rate", side] => {
                    let rate = number(&rows_of("summary", &[("side", side)])[0], "win_rate");
                    (rate, rate * (1.0 - rate))
                }
                ["tie"] => share(&[("outcome", "tie")]),
                ["compromise", side, tier] => share(&[("side", side), ("compromise", tier)]),
                ["mean_length"] => {
                    let mean = number(&rows_of("summary", &[])[0], "mean_length");
                    let spread = |row: &Row| number(row, "share") * (number(row, "length") - mean).powi(2);
                    (mean, rows_of("lengths", &[]).iter().map(spread).sum())
                }
                ["curve", step, side] => {
                    // A value from 0 to `top` with mean m has a variance of at most m (top - m).
                    let at = |step| number(&rows_of("curve", &[("step", step), ("side", side)])[0], "mean");
                    (at(step), at(step) * (at("0") - at(step)))
                }
                _ => panic!("unknown measure in {row:?}"),
            };
            let error = (variance / DUELS + number(row, "standard_error").powi(2)).sqrt();
            assert!((found - number(row, "value")).abs() <= 4.0 * error + 1e-9, "found {found} for {row:?}");
        }
    }
}
