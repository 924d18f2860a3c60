//! The real window on a private X server, driven by xdotool.

use super::program::{Folder, Running, succeeded, wait_for};
use crate::scene::Settings;
use image::RgbImage;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Places in the panel, in logical pixels.
pub const DENSITY_SLIDER: [i32; 2] = [80, 101];
const FILES_TAB: [i32; 2] = [241, 273];
pub const COMPARE_TAB: [i32; 2] = [186, 273];
pub const VIEW_TAB: [i32; 2] = [282, 273];
pub const FIGURE_6_BOX: [i32; 2] = [24, 374];
const SAVE_BUTTON: [i32; 2] = [80, 354];
pub const SKY_IMAGE_FIELD: [i32; 2] = [100, 298];
pub const EXPORT_BUTTON: [i32; 2] = [40, 458];
pub const CONSENT_BUTTON: [i32; 2] = [455, 342];

/// The state folder that the window is given in place of the user's, and its kept settings there.
pub const STATE: &str = "state";
pub const KEPT: &str = "state/skycube/last-scene.toml";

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
        .env("XDG_STATE_HOME", folder.path(STATE))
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

pub fn kept(folder: &Folder) -> Option<Settings> {
    folder.path(KEPT).exists().then(|| crate::files::load_scene(&folder.path(KEPT)).unwrap())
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
        let (_server, display) = server();
        let folder = Folder::new();
        let factor = scale.to_string();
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

    pub fn hold(&mut self, key: &str) {
        self.act(&format!("keydown {key}"));
        self.act(&format!("keyup {key}"));
    }

    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.drag_through(&[from, to]);
    }

    pub fn drag_through(&mut self, places: &[[i32; 2]]) {
        self.act(&self.point(places[0]));
        self.act("mousedown 1");
        for &place in &places[1..] {
            self.act(&self.point(place));
        }
        self.act("mouseup 1");
    }

    /// Ctrl+clicks a slider and types `text`, which has no spaces.
    pub fn type_into(&mut self, slider: [i32; 2], text: &str) {
        self.act(&format!("{} keydown ctrl", self.point(slider)));
        self.act("click 1 keyup ctrl");
        if !text.is_empty() {
            self.act(&format!("type -- {text}"));
        }
    }

    pub fn enter(&mut self, slider: [i32; 2], text: &str) {
        self.type_into(slider, text);
        self.act("key Return");
    }

    /// The settings as of the last change, from the state folder.
    pub fn kept(&self) -> Settings {
        wait_for("the kept settings", || kept(&self.folder))
    }

    pub fn open_files_tab(&mut self) {
        self.click(FILES_TAB);
    }

    /// The settings, as the panel's Save button writes them.
    pub fn settings(&mut self) -> Settings {
        self.open_files_tab();
        self.click(SAVE_BUTTON);
        let path = self.folder.path("scene.toml");
        let settings = wait_for("the saved scene", || crate::files::load_scene(&path).ok());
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

    /// The window as the X server has it, with what the app leaves out of its own pictures.
    pub fn seen(&self) -> RgbImage {
        self.client(&format!("import -window {} {}", self.window, self.folder.path("seen.bmp").display()));
        self.folder.picture("seen.bmp")
    }

    pub fn resize(&mut self, [width, height]: [u32; 2]) {
        self.act(&format!("windowsize --sync {} {width} {height}", self.window));
    }

    /// Starts a window manager, and waits until it has taken the window.
    pub fn manage_windows(&mut self) -> Running {
        let mut openbox = self.folder.program("openbox");
        openbox.arg("--sm-disable").env("DISPLAY", &self.display).env("HOME", self.folder.path("home"));
        let manager = Running(openbox.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        wait_for("the window manager", || {
            let mut activate = Command::new("xdotool");
            activate.args(["windowactivate", &self.window, "getactivewindow"]).env("DISPLAY", &self.display);
            (activate.output().unwrap().stdout.trim_ascii() == self.window.as_bytes()).then_some(())
        });
        self.settle();
        manager
    }

    pub fn quit(mut self) -> Folder {
        self.xdotool("key Escape");
        assert!(self.app.wait().success(), "{}", log(&self.folder));
        self.folder
    }
}
