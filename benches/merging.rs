//! What large evidence costs to merge, to verify and to read in a browser: `cargo bench --bench merging`.

#[allow(dead_code)]
#[path = "../tests/cli/browser/mod.rs"]
mod browser;
#[allow(dead_code)]
#[path = "../tests/cli/support.rs"]
mod support;
mod usage;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use browser::{Browser, Scheme};
use serde_json::Value;
use support::{Finished, cts, rocm};
use usage::measure;

/// Repeats each shard's results with further seeds, until there are `total`. Returns the folders.
fn inflate(shards: &[Finished], total: usize, root: &Path) -> Vec<String> {
    let write = |(index, shard): (usize, &Finished)| {
        let (folder, mut header, mut results) =
            (root.join(format!("{total}-{index}")), shard.header(), shard.results());
        let (share, round) = ((total + index) / shards.len(), results.len());
        fs::create_dir(&folder).unwrap();
        let mut file = BufWriter::new(File::create(folder.join("results.jsonl")).unwrap());
        for number in 0..share {
            let result = &mut results[number % round];
            result["seed"] = (number / round).into();
            writeln!(file, "{result}").unwrap();
        }
        file.into_inner().unwrap().sync_all().unwrap();
        header["selection"]["results"] = share.into();
        fs::write(folder.join("run.json"), header.to_string()).unwrap();
        folder.display().to_string()
    };
    shards.iter().enumerate().map(write).collect()
}

fn report<'a>(folders: &'a [String], out: &'a str) -> Vec<&'a str> {
    ["report", "--allow-emulated", "--out", out].into_iter().chain(folders.iter().map(String::as_str)).collect()
}

fn main() {
    // Real results, so that the share of failures and the size of each line are real too.
    let shards = ["0", "1", "2"].map(|index| {
        let shard = ["--plan=qualification", "--shard-count=3", "--shard-index", index];
        cts(&[&shard[..], &["--runtime", &rocm("7.2"), "--emulate=2"]].concat()).exits(0)
    });
    let root = tempfile::tempdir().unwrap();
    let merged = root.path().join("merged").display().to_string();
    measure("report, 500,000 results in three shards", &report(&inflate(&shards, 500_000, root.path()), &merged), 0);
    measure("verify, the merged folder", &["verify", "--allow-emulated", &merged], 42);

    cts(&report(&inflate(&shards, 50_000, root.path()), &merged)).exits(0);
    let mut page = Browser::chromium(Scheme::Light);
    page.open(&format!("{merged}/report.html"), (1340, 1000));
    let show = |what: &str, milliseconds: Value| println!("{:>7.0} ms {what}", milliseconds.as_f64().unwrap());
    show(
        "report.html, 50,000 results: loading",
        page.eval("performance.getEntriesByType('navigation')[0].domComplete"),
    );
    let slowest_key = "Math.max(...[...'capture fork'].map((key) => {
        const [began, { search }] = [performance.now(), document.forms[0].elements];
        search.value += key;
        search.dispatchEvent(new Event('input', { bubbles: true }));
        document.body.offsetHeight;
        return performance.now() - began;
    }))";
    show("the slowest key of a search, layout included", page.eval(slowest_key));
}
