//! Why this process may not use an AMD GPU. The library says only that there is none.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use itertools::Itertools;

const CONTAINER_FLAGS: &str = "--device /dev/kfd --device /dev/dri";

/// What is wrong with the device files under `root`, and how to mend it.
pub fn obstacle(root: &Path) -> Option<String> {
    // Under WSL the driver is Windows's.
    if root.join("dev/dxg").exists() {
        return None;
    }
    if let Some((_, words)) = refusal(root, "/dev/kfd") {
        return Some(words);
    }
    let entries = root.join("dev/dri").read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let nodes = names.filter(|name| name.starts_with("renderD")).sorted().collect_vec();
    if nodes.is_empty() {
        return Some(absence("/dev/dri/renderD*"));
    }
    let refusals = nodes.iter().filter_map(|name| refusal(root, &format!("/dev/dri/{name}"))).collect_vec();
    // ROCr passes over a GPU that a cgroup withholds, and gives up on all of them at any other refusal.
    let fatal = refusals.iter().find(|(code, _)| *code != libc::EPERM);
    fatal.or(refusals.first().filter(|_| refusals.len() == nodes.len())).map(|(_, words)| words.clone())
}

/// The error's code and its account, if `file` cannot be opened as ROCr opens it.
fn refusal(root: &Path, file: &str) -> Option<(i32, String)> {
    let path = root.join(file.trim_start_matches('/'));
    let error = File::options().read(true).write(true).open(&path).err()?;
    let code = error.raw_os_error().unwrap_or_default();
    let advice = match (code, path.metadata()) {
        (libc::ENOENT, _) => return Some((code, absence(file))),
        (libc::EACCES, Ok(status)) => advice_for_group(root, status.gid()),
        _ => withheld(),
    };
    Some((code, format!("Cannot open {file}: {error}. {advice}")))
}

fn absence(file: &str) -> String {
    format!("There is no {file}. Load the amdgpu driver, or start the container with `{CONTAINER_FLAGS}`.")
}

fn withheld() -> String {
    format!("Start a container with `{CONTAINER_FLAGS}`, and give a Slurm job `--gres=gpu:1`.")
}

/// A container is given the number, since its names are not the host's.
fn advice_for_group(root: &Path, number: u32) -> String {
    let groups = std::fs::read_to_string(root.join("etc/group")).unwrap_or_default();
    let mut entries = groups.lines().filter_map(|line| line.split(':').next_tuple());
    let name = entries.find(|(_, _, its)| its.parse() == Ok(number)).map_or(number.to_string(), |it| it.0.into());
    format!(
        "It belongs to the group {name}.\n\
         Run `sudo usermod -aG {name} $USER` and log in again, or start the container with \
         `{CONTAINER_FLAGS} --group-add {number}`."
    )
}

#[cfg(test)]
mod tests {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    const OPEN: u32 = 0o666;
    const SHUT: u32 = 0;

    /// On a machine with those files, whose group is `render`. Also gives that group's number.
    fn obstacle_with(files: &[(&str, u32)]) -> (Option<String>, u32) {
        let root = tempfile::tempdir().unwrap();
        let allow = |name: &str, mode| std::fs::set_permissions(root.path().join(name), Permissions::from_mode(mode));
        for folder in ["", "etc", "dev", "dev/dri"] {
            std::fs::create_dir_all(root.path().join(folder)).and_then(|()| allow(folder, 0o755)).unwrap();
        }
        let group = root.path().metadata().unwrap().gid();
        for &(name, mode) in files.iter().chain(&[("etc/group", OPEN)]) {
            std::fs::write(root.path().join(name), format!("video:x:{}:\nrender:x:{group}:ann\n", group + 1)).unwrap();
            allow(name, mode).unwrap();
        }
        let as_a_user = || {
            // SAFETY: it changes only this thread, which root would otherwise let open any file.
            unsafe { libc::setfsuid(65534) };
            obstacle(root.path())
        };
        (std::thread::scope(|scope| scope.spawn(as_a_user).join().unwrap()), group)
    }

    #[test]
    fn a_file_that_is_shut_is_named_with_its_group_and_the_flags() {
        for (shut, modes) in [("/dev/kfd", [SHUT, SHUT, OPEN]), ("/dev/dri/renderD129", [OPEN, OPEN, SHUT])] {
            let files = ["dev/kfd", "dev/dri/renderD128", "dev/dri/renderD129"].into_iter().zip(modes).collect_vec();
            let (Some(words), group) = obstacle_with(&files) else { panic!("{shut} is not noticed") };
            let flags = format!("--device /dev/kfd --device /dev/dri --group-add {group}`");
            for part in [&format!("Cannot open {shut}: Permission denied"), "usermod -aG render ", &flags] {
                assert!(words.contains(part), "{words}");
            }
        }
    }

    #[test]
    fn a_missing_file_is_named_with_the_flags() {
        for (present, missing) in [("dev/dri/renderD128", "/dev/kfd"), ("dev/kfd", "/dev/dri/renderD*")] {
            let words = obstacle_with(&[(present, OPEN), ("dev/dri/card0", OPEN)]).0.unwrap();
            assert!(words.starts_with(&format!("There is no {missing}.")) && words.contains(CONTAINER_FLAGS));
        }
    }

    #[test]
    fn files_that_are_in_order_are_not_blamed() {
        assert_eq!(obstacle_with(&[("dev/kfd", OPEN), ("dev/dri/renderD128", OPEN), ("dev/dri/card0", SHUT)]).0, None);
        assert_eq!(obstacle_with(&[("dev/dxg", OPEN)]).0, None);
    }
}
