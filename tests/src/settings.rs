//! Options, written short.

use rbm::Options;

/// The defaults, changed by settings such as `"hidden=4 sampler=cd"`.
pub fn options<T: Options + Default>(settings: &str) -> T {
    let mut options = T::default();
    for setting in settings.split_whitespace() {
        let (name, value) = setting.split_once('=').unwrap();
        options.set(name, value).unwrap();
    }
    options
}
