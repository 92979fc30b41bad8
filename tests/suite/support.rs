//! A scratch folder to run the program in.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::empty();
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The sorted names in a folder.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The program, ready to run in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deckpress"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        finish(self.command(arguments))
    }

    /// Runs the program, which must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments:?}\n{}", run.stderr);
        run
    }

    /// Runs the program, which must exit with `status` and say all of `words`.
    #[track_caller]
    pub fn fails(&self, arguments: &[&str], status: i32, words: &[&str]) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, status, "{arguments:?}\n{}", run.stderr);
        for word in words {
            assert!(run.stderr.contains(word), "no `{word}` in:\n{}", run.stderr);
        }
        run
    }

    /// Runs somebody else's program in this folder, which must succeed, and gives its output.
    #[track_caller]
    pub fn tool(&self, program: &str, arguments: &[&str]) -> String {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path());
        let run = finish(command);
        assert_eq!(run.status, 0, "{program} {arguments:?}\n{run:?}");
        run.stdout
    }
}

pub fn finish(mut command: Command) -> Run {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    Run {
        status: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// A file of the repository.
pub fn repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A file under `tests/fixtures`.
pub struct Fixture {
    pub name: String,
    pub text: String,
}

impl Fixture {
    /// Asserts that the output has the words of each `says:` comment, and that there is one.
    #[track_caller]
    pub fn assert_said(&self, output: &str) {
        let wanted = Vec::from_iter(self.text.lines().filter_map(|line| {
            let in_xml = || line.strip_prefix("<!-- says: ")?.strip_suffix(" -->");
            line.strip_prefix("# says: ").or_else(in_xml)
        }));
        assert!(!wanted.is_empty(), "{} expects no words", self.name);
        // A quoted source line must not stand in for a message.
        let said = || output.lines().filter(|line| !line.contains(" says: "));
        let is_missing = |words: &&str| !said().any(|line| line.contains(words));
        let missing = Vec::from_iter(wanted.into_iter().filter(is_missing));
        assert!(missing.is_empty(), "no {missing:?} in:\n{output}");
    }
}

/// Judges each fixture in a folder whose name has this ending, and names all that fail.
#[track_caller]
pub fn each_fixture(folder: &str, ending: &str, judge: impl Fn(&Fixture)) {
    let paths = files_under(&repository("tests/fixtures").join(folder));
    let named = paths.iter().filter_map(|path| {
        let name = path.file_name()?.to_str()?;
        name.ends_with(ending).then(|| Fixture {
            name: name.into(),
            text: fs::read_to_string(path).unwrap(),
        })
    });
    let fixtures = Vec::from_iter(named);
    assert!(!fixtures.is_empty(), "no fixture ends with {ending}");
    let fails = |fixture: &&Fixture| {
        eprintln!("{}:", fixture.name);
        catch_unwind(AssertUnwindSafe(|| judge(fixture))).is_err()
    };
    let failed = Vec::from_iter(fixtures.iter().filter(fails).map(|it| &it.name));
    assert!(failed.is_empty(), "these fixtures fail: {failed:?}");
}

/// The files in a folder, at any depth.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}
