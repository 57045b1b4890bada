//! Where a scenario's text comes from: a file in a store, and the sheets that it names.

use retort_language::error::Source;
use retort_language::keys::{Node, Value};
use retort_language::{Error, Result, limits};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Somewhere that files are kept: a disk, the built-in examples, or a browser's store.
pub trait FileStore: Send + Sync {
    /// A file's bytes. It may stop after `most`.
    fn bytes(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// The TOML that a sheet's file stands for in this rule system, if it is in another program's format.
    fn imported(&self, _path: &Path, _system: &str) -> Result<Option<String>> {
        Ok(None)
    }

    /// Whether errors may quote a file that a scenario names.
    fn may_quote(&self, _path: &Path) -> bool {
        true
    }

    /// The byte of a file at which an editor asks what may stand.
    fn cursor(&self, _path: &Path) -> Option<usize> {
        None
    }

    /// Whether two paths lead to one file.
    fn is_same(&self, one: &Path, other: &Path) -> bool {
        one == other
    }
}

/// A file in a store. Those that it names are looked for beside it.
#[derive(Clone)]
pub struct File {
    store: Arc<dyn FileStore>,
    pub path: PathBuf,
}

/// UTF-8, or UTF-16 after a byte order mark. What is neither becomes a NUL, which no text holds. A general decoder
/// would add its tables of every other encoding, 130 kB, to the page's first download.
fn decode(bytes: &[u8]) -> String {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0, unit));
        char::decode_utf16(units).map(|letter| letter.unwrap_or('\0')).collect()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            rest.utf8_chunks().flat_map(|it| [it.valid(), if it.invalid().is_empty() { "" } else { "\0" }]).collect()
        }
    }
}

impl File {
    pub fn new(store: Arc<dyn FileStore>, path: impl Into<PathBuf>) -> Self {
        Self { store, path: path.into() }
    }

    pub fn text(&self) -> Result<String> {
        let refuse =
            |cause: &dyn std::fmt::Display| Error::bad_input(format!("cannot read {}: {cause}", self.path.display()));
        let bytes = self.store.bytes(&self.path, limits::FILE_BYTES + 1).map_err(|cause| refuse(&cause))?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(refuse(&format!("it is larger than the limit of {} bytes", limits::FILE_BYTES)));
        }
        let text = decode(&bytes);
        if let Some(at) = text.find('\0') {
            let line = text[..at].matches('\n').count() + 1;
            return Err(refuse(&format!("line {line} is not UTF-8 text"))
                .help("save it as plain text, with the encoding UTF-8"));
        }
        Ok(text)
    }

    /// The keys in the text of a file that a scenario names.
    pub fn keys(&self, text: String) -> Result<Node> {
        self.parse(text, !self.store.may_quote(&self.path))
    }

    pub(super) fn parse(&self, text: String, is_private: bool) -> Result<Node> {
        let (name, cursor) = (self.path.to_string_lossy().into(), self.store.cursor(&self.path));
        Node::parse_source(Source { name, text, is_private, cursor })
    }

    pub fn beside(&self, name: &str) -> Self {
        // A scenario written on Windows must open elsewhere too.
        let path = self.path.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"));
        Self::new(self.store.clone(), path)
    }

    /// Lays each side, member and ally that has `sheet = "FILE"` over that file's keys.
    pub fn copy_sheets_into(&self, scenario: &mut Node) -> Result<()> {
        let system = match scenario.get("system").map(|system| &system.value) {
            Some(Value::Text(system)) => system.clone(),
            _ => String::new(),
        };
        let mut sheets = Sheets { system, open: vec![self.clone()], count: 0, bytes: 0 };
        sheets.copy_into_each(scenario, "sides")
    }
}

struct Sheets {
    system: String,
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
        let under = self.read(&sheet).map_err(|error| sheet.place.blame(error))?;
        node.lay_over(under, limits::NESTING);
        Ok(())
    }

    fn read(&mut self, sheet: &Node) -> Result<Node> {
        let (Value::Text(name), Some(from)) = (&sheet.value, self.open.last()) else {
            return Err(Error::bad_input("`sheet` must be a file's name, in quotes"));
        };
        let file = from.beside(name);
        if self.open.iter().any(|open| file.store.is_same(&open.path, &file.path)) {
            return Err(Error::bad_input(format!("the sheet `{name}` is circular: it leads back to itself")));
        }
        let text = file.store.imported(&file.path, &self.system)?.map_or_else(|| file.text(), Ok)?;
        (self.count, self.bytes) = (self.count + 1, self.bytes + text.len() as u64);
        if self.open.len() > limits::NESTING || self.count > limits::SHEETS || self.bytes > limits::FILE_BYTES {
            let (count, depth, bytes) = (limits::SHEETS, limits::NESTING, limits::FILE_BYTES);
            return Err(Error::bad_input(format!(
                "the limit is {count} sheets, {depth} deep, of {bytes} bytes in all"
            )));
        }
        let mut under = file.keys(text)?;
        if under.table_mut().is_some_and(|keys| keys.is_empty()) {
            let error = Error::bad_input(format!("the sheet `{name}` is empty"));
            return Err(error.help("write the character's keys in it, or take `sheet` away"));
        }
        self.open.push(file);
        self.copy_into(&mut under)?;
        self.open.pop();
        Ok(under)
    }
}
