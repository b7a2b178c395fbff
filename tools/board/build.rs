//! Has Cargo watch the page's folder, since `include_dir!` alone does not notice a new file.

fn main() {
    // A script that names no path is run again after a change to any file of the package.
    println!("cargo::rerun-if-changed=tools/board/build.rs");
    if cfg!(feature = "board") {
        println!("cargo::rerun-if-changed=tools/board/page");
    }
}
