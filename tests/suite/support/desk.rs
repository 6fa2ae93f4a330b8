//! The real program on a screen of its own, worked by a real mouse. It needs Xvfb and xdotool.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use sixmile::journey::{Save, store};

use super::Scratch;

/// The size that the panels are laid out for, at which a point is a pixel.
const SIZE: [usize; 2] = [1400, 788];

pub type Point = (usize, usize);

/// A process that ends when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desk {
    game: Option<Running>,
    _screen: Running,
    display: String,
    pub here: Scratch,
}

impl Desk {
    pub fn new() -> Self {
        let (here, [width, height]) = (Scratch::new(), SIZE);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
            "-fbdir",
        ])
        .arg(here.path(""));
        let mut screen = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(screen.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { game: None, _screen: screen, display: format!(":{number}"), here }
    }

    /// The program with these arguments, on this screen.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.here.command(arguments);
        command
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", self.here.path(""))
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Kills any program that is running, and starts another.
    pub fn open(&mut self, arguments: &str) {
        self.game = None;
        self.wait("an empty screen", |desk| desk.pixel((5, 5)) == [0; 3]);
        self.game = Some(Running(self.command(arguments).spawn().unwrap()));
        let [width, height] = SIZE;
        self.wait("the window", |desk| desk.xdotool("search --onlyvisible --name ^Sixmile"));
        assert!(self.xdotool(&format!(
            "search --name ^Sixmile windowmove 0 0 windowsize {width} {height} windowfocus"
        )));
        assert!(self.xdotool("mousemove 2 2"));
        self.wait("the first frame", |desk| desk.pixel((width - 2, height - 2)) != [0; 3]);
    }

    fn xdotool(&self, arguments: &str) -> bool {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap().status.success()
    }

    pub fn click(&self, (x, y): Point) {
        assert!(self.xdotool(&format!("mousemove {x} {y} click 1")));
    }

    pub fn hold(&self, key: &str) {
        assert!(self.xdotool(&format!("keydown {key}")));
    }

    pub fn release(&self, key: &str) {
        assert!(self.xdotool(&format!("keyup {key}")));
    }

    pub fn press(&self, key: &str) {
        assert!(self.xdotool(&format!("key {key}")));
    }

    fn screen(&self) -> Vec<u8> {
        fs::read(self.here.path("Xvfb_screen0")).unwrap()
    }

    /// Does something, and waits for it to show, so that whatever is done next falls in a later frame.
    pub fn and_see(&self, act: impl FnOnce(&Self)) {
        let before = self.screen();
        act(self);
        self.wait("a change", |desk| desk.screen() != before);
    }

    /// Whether a gold button, ready to be pressed, is at this point.
    pub fn is_gold(&self, at: Point) -> bool {
        matches!(self.pixel(at), [220..=255, 165..=200, 60..=125])
    }

    /// The screen is a file that ends with its pixels, each as blue, green, red and a spare byte.
    pub fn pixel(&self, (x, y): Point) -> [u8; 3] {
        let screen = self.screen();
        let at = screen.len() - 4 * (SIZE[0] * (SIZE[1] - y) - x);
        [screen[at + 2], screen[at + 1], screen[at]]
    }

    /// Whether the program uses no processor time for a while.
    pub fn is_asleep(&self) -> bool {
        let stat = format!("/proc/{}/stat", self.game.as_ref().unwrap().0.id());
        let ticks = || fs::read_to_string(&stat).unwrap().split(' ').skip(13).take(2).collect::<String>();
        let before = ticks();
        std::thread::sleep(Duration::from_secs(1));
        ticks() == before
    }

    /// Waits for a gold button to show at a point, and clicks it.
    pub fn click_gold(&self, at: Point) {
        self.wait("a gold button", |desk| desk.is_gold(at));
        self.click(at);
    }

    /// Waits for an autosave of which something is true.
    pub fn saved(&self, name: &str, wanted: impl Fn(&Save) -> bool) -> Save {
        let load = || store::load(&self.here.path(&format!("data/autosaves/{name}.json")));
        self.wait(name, |_| load().is_ok_and(|save| wanted(&save)));
        load().unwrap()
    }

    /// Waits on state. The limit only keeps a broken build from hanging.
    #[track_caller]
    pub fn wait(&self, what: &str, ready: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !ready(self) {
            if began.elapsed() > Duration::from_mins(2) {
                let picture = format!("{}/{what}.xwd", env!("CARGO_TARGET_TMPDIR"));
                fs::copy(self.here.path("Xvfb_screen0"), &picture).unwrap();
                panic!("gave up waiting for {what}: the screen is in {picture}");
            }
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}
