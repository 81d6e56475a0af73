//! A page in a headless browser, used as a reader would use it.

mod chromium;
mod firefox;

use serde_json::{Value, json};

use super::support::eventually;

/// What differs between the browsers' protocols.
trait Engine {
    fn navigate(&mut self, url: &str);
    /// Awaits a script that gives a string.
    fn evaluate(&mut self, script: &str) -> String;
    fn press(&mut self, key: &Key, with_alt: bool);
    fn resize(&mut self, width: u32, height: u32);
    /// The page's exceptions and errors, and the requests that it made for anything but a page.
    fn troubles(&self) -> Vec<&Value>;
}

/// Its name, its Windows code, its WebDriver character and what it types.
struct Key<'a>(&'a str, u8, &'a str, &'a str);

#[derive(Clone, Copy, PartialEq)]
pub enum Scheme {
    Light,
    Dark,
}

pub struct Browser(Box<dyn Engine>);

impl Browser {
    pub fn chromium(scheme: Scheme) -> Self {
        Self(Box::new(chromium::Chromium::start(scheme)))
    }

    /// Starts each as it is needed.
    pub fn each(scheme: Scheme) -> impl Iterator<Item = Self> {
        let firefox = std::iter::once_with(move || Self(Box::new(firefox::Firefox::start(scheme))));
        std::iter::once(Self::chromium(scheme)).chain(firefox)
    }

    /// Each browser on a desk's screen, with `file` open. It may end in an address.
    pub fn each_on(file: &str) -> impl Iterator<Item = Self> {
        Self::each(Scheme::Light).map(move |mut browser| {
            browser.open(file, (1340, 1000));
            browser
        })
    }

    /// Loads it afresh, in a window of this width and height.
    pub fn open(&mut self, file: &str, (width, height): (u32, u32)) {
        self.0.navigate("about:blank");
        self.wait_for("location.href === 'about:blank'");
        self.0.resize(width, height);
        self.0.navigate(&format!("file://{file}"));
        self.wait_for("location.protocol === 'file:' && document.readyState === 'complete'");
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let script = format!("(async () => JSON.stringify((await ({expression})) ?? null))()");
        self.0.evaluate(&script).parse().unwrap()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        let this = std::cell::RefCell::new(self);
        eventually(condition, || this.borrow_mut().eval(&format!("Boolean({condition})")) == true);
    }

    /// What a reader sees in the first element that matches.
    pub fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("document.querySelector({}).innerText", json!(selector))).as_str().unwrap().into()
    }

    /// The same for each that matches and is shown.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let shown = format!("[...document.querySelectorAll({})].filter((it) => it.checkVisibility())", json!(selector));
        serde_json::from_value(self.eval(&format!("{shown}.map((it) => it.innerText)"))).unwrap()
    }

    pub fn count(&mut self, selector: &str) -> usize {
        self.eval(&format!("document.querySelectorAll({}).length", json!(selector))).as_u64().unwrap() as usize
    }

    /// Whether the top of the first element that matches is on the screen, with nothing over it.
    pub fn sees(&mut self, selector: &str) -> bool {
        let is_on_top = "(it) => {
            const { left, top, height } = it.getBoundingClientRect();
            return it.contains(document.elementFromPoint(left + 4, top + Math.min(height / 2, 12)));
        }";
        self.eval(&format!("({is_on_top})(document.querySelector({}))", json!(selector))) == true
    }

    pub fn click(&mut self, selector: &str) {
        self.eval(&format!("document.querySelector({}).click()", json!(selector)));
    }

    /// Follows a link within the page.
    pub fn go_to(&mut self, address: &str) {
        self.moves_by(&format!("location.hash = {}", json!(address)));
    }

    pub fn go_back(&mut self) {
        self.moves_by("history.back()");
    }

    fn moves_by(&mut self, statement: &str) {
        self.eval(&format!("new Promise((done) => {{ onhashchange = () => done(); {statement}; }})"));
    }

    /// A named key or one character, perhaps after `Alt+`.
    pub fn press(&mut self, keys: &str) {
        let key = match keys.trim_start_matches("Alt+") {
            "Tab" => Key("Tab", 9, "\u{e004}", ""),
            "Enter" => Key("Enter", 13, "\u{e007}", "\r"),
            "ArrowLeft" => Key("ArrowLeft", 37, "\u{e012}", ""),
            "ArrowRight" => Key("ArrowRight", 39, "\u{e014}", ""),
            character => Key(character, 0, character, character),
        };
        self.0.press(&key, keys.starts_with("Alt+"));
    }

    pub fn type_in(&mut self, text: &str) {
        text.chars().for_each(|key| self.press(&key.to_string()));
    }

    pub fn tab_to(&mut self, selector: &str) {
        let is_reached = (0..40).any(|_| {
            self.press("Tab");
            self.eval(&format!("document.activeElement.matches({})", json!(selector))) == true
        });
        assert!(is_reached, "the Tab key does not reach {selector}");
    }

    /// The page threw nothing, and asked for nothing but itself.
    pub fn assert_was_quiet(&self) {
        assert_eq!(self.0.troubles(), [] as [&Value; 0]);
    }
}
