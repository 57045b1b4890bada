//! Where a scenario's text comes from: a file, the built-in examples, and the sheets that it names.

use super::tree::{Node, Value};
use crate::{Error, Result, limits};
use include_dir::{Dir, include_dir};
use std::io::Read;
use std::path::{Path, PathBuf};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

#[derive(Clone, Debug, PartialEq)]
pub(super) enum File {
    OnDisk(PathBuf),
    BuiltIn(PathBuf),
}

/// The names and texts of the built-in scenarios.
pub(crate) fn examples() -> Vec<(&'static str, &'static str)> {
    named(EXAMPLES.files())
}

/// The same of the sheets that they use, such as `sheets/advocate`.
pub(crate) fn example_sheets() -> Vec<(&'static str, &'static str)> {
    named(EXAMPLES.dirs().flat_map(Dir::files))
}

fn named(files: impl Iterator<Item = &'static include_dir::File<'static>>) -> Vec<(&'static str, &'static str)> {
    let named = files.filter_map(|file| Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?)));
    let mut examples: Vec<_> = named.collect();
    examples.sort_unstable();
    examples
}

impl File {
    /// A file on disk hides a built-in scenario of the same name.
    pub fn find(path: &Path) -> Result<Self> {
        let with_ending = path.with_added_extension("toml");
        let on_disk = [path, &with_ending].into_iter().find(|path| path.exists() && !path.is_dir());
        let built_in = [path, &with_ending].into_iter().find(|path| EXAMPLES.get_file(path).is_some());
        match (on_disk, built_in) {
            (Some(path), _) => Ok(Self::OnDisk(path.into())),
            (None, Some(path)) => Ok(Self::BuiltIn(path.into())),
            _ if path.is_dir() => Err(Error::bad_input(format!("`{}` is a folder, not a scenario", path.display()))),
            _ => Err(Error::unknown("scenario", &path.to_string_lossy(), examples().iter().map(|(name, _)| name))
                .within("there is no such file, and none is built in")),
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::OnDisk(path) | Self::BuiltIn(path)) = self;
        path
    }

    pub fn text(&self) -> Result<String> {
        let refuse =
            |cause: &dyn std::fmt::Display| Error::bad_input(format!("cannot read {}: {cause}", self.path().display()));
        let mut bytes = Vec::new();
        match self {
            Self::BuiltIn(path) => {
                bytes.extend(EXAMPLES.get_file(path).ok_or_else(|| refuse(&"it is not built in"))?.contents())
            }
            Self::OnDisk(path) => {
                let read = std::fs::File::open(path)
                    .and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes));
                read.map_err(|cause| refuse(&cause))?;
            }
        }
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(refuse(&format!("it is larger than the limit of {} bytes", limits::FILE_BYTES)));
        }
        let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
        if let Some(at) = text.find(|c| c == '\0' || (garbled && c == char::REPLACEMENT_CHARACTER)) {
            let line = text[..at].matches('\n').count() + 1;
            return Err(refuse(&format!("line {line} is not UTF-8 text"))
                .help("save it as plain text, with the encoding UTF-8"));
        }
        Ok(text.into_owned())
    }

    fn beside(&self, name: &str) -> Self {
        // A scenario written on Windows must open elsewhere too.
        let path = self.path().parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"));
        match self {
            Self::OnDisk(_) => Self::OnDisk(path),
            Self::BuiltIn(_) => Self::BuiltIn(path),
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
            || self
                .path()
                .canonicalize()
                .is_ok_and(|mine| other.path().canonicalize().is_ok_and(|theirs| mine == theirs))
    }

    /// Lays each side, member and ally that has `sheet = "FILE"` over that file's keys.
    pub fn copy_sheets_into(&self, scenario: &mut Node) -> Result<()> {
        let mut sheets = Sheets { open: vec![self.clone()], count: 0, bytes: 0 };
        sheets.copy_into_each(scenario, "sides")
    }
}

struct Sheets {
    /// The files being read, the innermost last.
    open: Vec<File>,
    count: usize,
    bytes: u64,
}

impl Sheets {
    fn copy_into_each(&mut self, node: &mut Node, key: &str) -> Result<()> {
        let each = node.table_mut().and_then(|table| table.get_mut(&key.into())).and_then(Node::table_mut);
        each.into_iter().flat_map(|table| table.values_mut()).try_for_each(|node| self.copy_into(node))
    }

    fn copy_into(&mut self, node: &mut Node) -> Result<()> {
        self.copy_into_each(node, "members")?;
        self.copy_into_each(node, "allies")?;
        let Some(sheet) = node.table_mut().and_then(|table| table.remove(&"sheet".into())) else { return Ok(()) };
        let under = self.read(&sheet).map_err(|error| error.at(&sheet.place))?;
        node.lay_over(under, limits::NESTING);
        Ok(())
    }

    fn read(&mut self, sheet: &Node) -> Result<Node> {
        let (Value::Text(name), Some(from)) = (&sheet.value, self.open.last()) else {
            return Err(Error::bad_input("`sheet` must be a file's name, in quotes"));
        };
        let file = from.beside(name);
        if self.open.iter().any(|open| open.is_same(&file)) {
            return Err(Error::bad_input(format!("the sheet `{name}` is circular: it leads back to itself")));
        }
        let text = file.text()?;
        (self.count, self.bytes) = (self.count + 1, self.bytes + text.len() as u64);
        if self.open.len() > limits::NESTING || self.count > limits::SHEETS || self.bytes > limits::FILE_BYTES {
            let (count, depth, bytes) = (limits::SHEETS, limits::NESTING, limits::FILE_BYTES);
            return Err(Error::bad_input(format!(
                "the limit is {count} sheets, {depth} deep, of {bytes} bytes in all"
            )));
        }
        let mut under = Node::parse(&file.path().to_string_lossy(), &text)?;
        self.open.push(file);
        self.copy_into(&mut under)?;
        self.open.pop();
        Ok(under)
    }
}
