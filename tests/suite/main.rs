//! All the tests, in one program so that it is linked once. `tests/run.sh` installs what they need.

mod cli;
mod clouds;
mod contexts;
mod cube;
mod exports;
mod host;
mod images;
mod legacy;
mod mapping;
mod panel;
mod planet;
mod safety;
mod scene;
mod scene_files;
mod stress;
mod support;
mod weather;
mod window;
