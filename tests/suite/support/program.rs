//! Running the real program in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

/// The folder that Cargo builds into, which holds this test's own program in `deps`.
pub fn build_folder() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().into()
}

/// The program. Cargo builds it along with `tests/host.rs`.
pub fn skycube() -> String {
    build_folder().join("skycube").display().to_string()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// The names in a subfolder, sorted, hidden ones included.
    pub fn list(&self, subfolder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(subfolder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn picture(&self, name: &str) -> image::RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// Any program, run here with no display.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("SKYCUBE_LOG");
        command.env("LIBGL_ALWAYS_SOFTWARE", if super::gl::on_hardware() { "0" } else { "1" });
        command
    }

    /// skycube with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(skycube());
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs skycube, which must succeed, and returns what it printed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        succeeded(self.command(arguments).output().unwrap())
    }

    /// Runs skycube, which must fail with one line that holds `words` and leave no new file.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &str) {
        let before = self.list("");
        assert_refused(self.command(arguments).output().unwrap(), words);
        assert_eq!(self.list(""), before, "{arguments} left something behind");
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[track_caller]
pub fn assert_refused(output: Output, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "wanted {words:?}, got {}: {message}",
        output.status
    );
    assert!(
        message.lines().count() == 1 && message.starts_with("error: ") && message.contains(words),
        "wanted {words:?} in: {message}"
    );
}

/// Waits for something that another process does.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = std::time::Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed().as_secs() < 60, "gave up waiting for {what}");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

/// A child that does not outlive its test.
pub struct Running(pub std::process::Child);

impl Running {
    /// Sends it the signal `name`. INT is Ctrl-C's.
    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap();
    }

    pub fn wait(&mut self) -> std::process::ExitStatus {
        wait_for("a program to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
