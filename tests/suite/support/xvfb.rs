//! The real window on a private X server, driven by xdotool.

use super::program::{Folder, Running, succeeded, wait_for};
use image::RgbImage;
use skycube::scene::Settings;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Places in the panel, in logical pixels.
pub const DENSITY_SLIDER: [i32; 2] = [80, 101];
const FILES_TAB: [i32; 2] = [241, 273];
const SAVE_BUTTON: [i32; 2] = [80, 354];
pub const SKY_IMAGE_FIELD: [i32; 2] = [100, 298];

/// An X server, and its DISPLAY.
pub fn server() -> (Running, String) {
    let arguments = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
    let mut server = Running(
        Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(),
    );
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

/// skycube, logging each frame to the file `log` in `folder`.
pub fn launch(folder: &Folder, arguments: &str, env: &[(&str, &str)]) -> Running {
    let mut command = folder.command(&format!("--size 64 {arguments}"));
    command
        .envs(env.iter().copied())
        .env("SKYCUBE_LOG", "skycube=trace")
        .stderr(std::fs::File::create(folder.path("log")).unwrap());
    Running(command.spawn().unwrap())
}

pub fn log(folder: &Folder) -> String {
    std::fs::read_to_string(folder.path("log")).unwrap()
}

pub fn frames(folder: &Folder) -> usize {
    log(folder).lines().filter(|line| *line == "skycube: frame").count()
}

pub struct Desktop {
    pub app: Running,
    pub folder: Folder,
    pub window: String,
    display: String,
    scale: f64,
    _server: Running,
}

impl Desktop {
    pub fn open(arguments: &str, scale: f64, env: &[(&str, &str)]) -> Self {
        let ((_server, display), folder, factor) = (server(), Folder::new(), scale.to_string());
        let app = launch(
            &folder,
            arguments,
            &[env, &[("DISPLAY", &display), ("WINIT_X11_SCALE_FACTOR", &factor)]].concat(),
        );
        let mut desktop = Self { app, folder, window: String::new(), display, scale, _server };
        desktop.settle();
        desktop.window = desktop.xdotool("search --name skycube").trim().into();
        desktop.xdotool(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    /// Runs an X client, whose words are split at spaces.
    pub fn client(&self, line: &str) -> String {
        let mut words = line.split_whitespace();
        succeeded(
            Command::new(words.next().unwrap()).args(words).env("DISPLAY", &self.display).output().unwrap(),
        )
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        self.client(&format!("xdotool {arguments}"))
    }

    /// Waits for enough frames to work through the input so far.
    pub fn settle(&mut self) {
        let wanted = frames(&self.folder) + 5;
        wait_for("frames", || {
            assert!(self.app.0.try_wait().unwrap().is_none(), "skycube ended: {}", log(&self.folder));
            (frames(&self.folder) >= wanted).then_some(())
        });
    }

    pub fn act(&mut self, arguments: &str) {
        self.xdotool(arguments);
        self.settle();
    }

    fn point(&self, at: [i32; 2]) -> String {
        let [x, y] = at.map(|logical| (f64::from(logical) * self.scale).round());
        format!("mousemove --window {} {x} {y}", self.window)
    }

    pub fn click(&mut self, at: [i32; 2]) {
        self.act(&self.point(at));
        self.act("click 1");
    }

    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        for step in [&self.point(from), "mousedown 1", &self.point(to), "mouseup 1"] {
            self.act(step);
        }
    }

    pub fn open_files_tab(&mut self) {
        self.click(FILES_TAB);
    }

    /// The settings, as the panel's Save button writes them.
    pub fn settings(&mut self) -> Settings {
        self.open_files_tab();
        self.click(SAVE_BUTTON);
        let path = self.folder.path("scene.toml");
        let settings = wait_for("the saved scene", || skycube::files::load_scene(&path).ok());
        std::fs::remove_file(path).unwrap();
        settings
    }

    /// A screenshot taken with the app's own key.
    pub fn screenshot(&mut self) -> RgbImage {
        let shots = |folder: &Folder| {
            folder.list("").into_iter().filter(|name| name.starts_with("skycube-")).collect::<Vec<_>>()
        };
        let before = shots(&self.folder).len();
        self.xdotool("key F12");
        self.folder.picture(&wait_for("a screenshot", || shots(&self.folder).get(before).cloned()))
    }

    pub fn quit(mut self) {
        self.xdotool("key Escape");
        assert!(self.app.wait().success(), "{}", log(&self.folder));
    }
}
