//! `showreel play`: the tour, in a window.

use anyhow::{Context, anyhow};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowId};

use super::interrupt;
use super::options::{Options, SoundOptions, parse_time};
use crate::failure::{Blame, Outcome};
use crate::framework::Audience;
use crate::gl::Gpu;
use crate::host::window::{WindowHost, WindowOptions};
use crate::platform::{DriverContext, resources};
use crate::stage::Setup;

const NO_DISPLAY: &str = "no window can be opened. On a desktop, install the window libraries (Debian and Ubuntu: \
    sudo apt-get install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2); without a display, run \
    `showreel shot all --out pictures`";

#[derive(clap::Args)]
pub struct Play {
    /// The scene to start at, on its own track [default: the film]
    scene: Option<String>,
    /// A lecture to page through, with a clicker's keys: a built-in playlist or a saved one
    #[arg(long, value_name = "NAME|FILE.toml", conflicts_with_all = ["scene", "time"])]
    playlist: Option<String>,
    /// The playlist's stop to start at, counted from 1
    #[arg(long, value_name = "N", requires = "playlist")]
    stop: Option<usize>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// The monitor to use, counted from 0
    #[arg(long, value_name = "N")]
    monitor: Option<usize>,
    /// Run unattended: no panels, and back to the tour a minute after a viewer has left
    #[arg(long = "loop")]
    unattended: bool,
    /// Put the build-up steps, or the stops, on PageUp and PageDown, and make a clicker's other keys harmless
    #[arg(long)]
    clicker: bool,
    /// Start at this moment of the scene
    #[arg(long, value_name = "T", value_parser = parse_time, allow_hyphen_values = true)]
    time: Option<f64>,
    #[command(flatten)]
    sound: SoundOptions,
    #[command(flatten)]
    options: Options,
}

struct Application {
    play: Play,
    setup: Setup,
    /// `None` until the event loop runs.
    show: Option<Outcome<WindowHost>>,
}

impl Play {
    pub fn run(self) -> Outcome {
        let (scene, playlist) = (self.scene.as_deref(), self.playlist.as_deref());
        let mut setup = self.options.show(scene, playlist, self.stop.unwrap_or(1), self.time.is_some())?;
        if self.unattended {
            setup.lecture.playlist.run_alone();
        }
        setup.sound = self.sound.choice();
        setup.audience = if setup.presses.is_empty() { Audience::Person } else { Audience::Benchmark };
        (setup.unattended, setup.clicker) = (self.unattended, self.clicker || setup.lecture.is_on);
        setup.start_at(self.time);

        let events = open_event_loop().context(NO_DISPLAY)?;
        let proxy = events.create_proxy();
        interrupt::quit_with(move || proxy.send_event(()).unwrap_or_default());
        let mut application = Application { play: self, setup, show: None };
        events.run_app(&mut application).context("the window system failed")?;
        application.show.map_or(Ok(()), |show| show.map(drop))
    }

    fn open(&self, events: &ActiveEventLoop, setup: Setup) -> Outcome<WindowHost> {
        let monitor = self.monitor.map(|number| find_monitor(events, number)).transpose().bad_input()?;
        // No window system takes more, and the driver's own limit is checked once there is a driver.
        let [width, height] = self.options.size.map(|side| side.min(8192));
        let mut attributes = Window::default_attributes()
            .with_title(format!("showreel - {}", setup.slots[setup.first].def.name))
            .with_inner_size(LogicalSize::new(width, height))
            .with_fullscreen(self.fullscreen.then(|| Fullscreen::Borderless(monitor.clone())));
        attributes.position = monitor.as_ref().map(|monitor| monitor.position().into());
        let (screen, gpu) = DriverContext::open_window(events, attributes, Gpu::new)?;
        self.options.set_up(&gpu)?;
        let picks_quality = self.options.quality.is_none();
        let watches_shaders = self.options.shaders.is_some() || resources::source_folder().is_some();
        let options = WindowOptions { picks_quality, watches_shaders, monitor };
        Ok(WindowHost::new(screen, gpu, setup, options)?)
    }
}

/// winit panics where a library that it opens at run time is missing.
fn open_event_loop() -> anyhow::Result<EventLoop<()>> {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set);
    anyhow::ensure!(has_display, "there is no display");
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let opened = std::panic::catch_unwind(EventLoop::new);
    std::panic::set_hook(hook);
    // Its errors start with a path into its own source.
    let cause =
        |error: winit::error::EventLoopError| anyhow!("{}", error.to_string().rsplit(": ").next().unwrap_or_default());
    opened.map_err(|_| anyhow!("a window library is missing"))?.map_err(cause)
}

fn find_monitor(events: &ActiveEventLoop, number: usize) -> anyhow::Result<MonitorHandle> {
    events.available_monitors().nth(number).with_context(|| {
        let describe = |(i, monitor): (usize, MonitorHandle)| format!("{i} ({})", monitor.name().unwrap_or_default());
        let all: Vec<String> = events.available_monitors().enumerate().map(describe).collect();
        format!("--monitor: there is no monitor {number}; this computer has {}", all.join(", "))
    })
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.show.get_or_insert_with(|| self.play.open(events, self.setup.clone())).is_err() {
            events.exit();
        }
    }

    /// The one event of the program's own is a signal to quit.
    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        events.exit();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Ok(show)) = &mut self.show else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => show.frame(events),
            event => show.guarded(|show| show.input(&event)),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if let Some(Ok(show)) = &mut self.show {
            events.set_control_flow(ControlFlow::WaitUntil(show.schedule()));
        }
    }

    /// The window and its clipboard must go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Ok(show)) = self.show.take_if(|show| show.is_ok()) {
            self.show = show.close().err().map(|error| Err(error.into()));
        }
    }
}
