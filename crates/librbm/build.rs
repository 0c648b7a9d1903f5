//! Gives the shared library the name by which programs will ask for it.

fn main() {
    // The interface only grows, so the 1 stays whatever the version.
    let name = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => "-soname,librbm.so.1",
        Ok("macos") => "-install_name,@rpath/librbm.1.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib=-Wl,{name}");
}
