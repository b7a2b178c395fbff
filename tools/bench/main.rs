//! Measures the built programs: `cargo bench`, or `cargo bench -- NAME…` for some of it.
//! `docs/performance.md` has the results.

mod analysis;
mod building;
mod busy;
mod clock;
mod coach;
mod engine;
mod measure;
mod peer;
mod refute;
mod released;
mod table;
mod tools;

const BENCHMARKS: [(&str, fn()); 24] = [
    ("start", engine::start),
    ("latency", engine::latency),
    ("house-rules", engine::house_rules),
    ("auto-book", engine::auto_book),
    ("threads", engine::threads),
    ("solve", tools::solve),
    ("busy", busy::long_runs),
    ("first-answer", busy::first_answer),
    ("tablebases", busy::making),
    ("clock", clock::play),
    ("table", table::speed),
    ("agreement", table::agreement),
    ("replies", analysis::replies),
    ("games", analysis::games),
    ("review", coach::review),
    ("puzzles", coach::puzzles),
    ("match", tools::matches),
    ("refute", refute::levels),
    ("peer", peer::compare),
    ("peer-depth", peer::depths),
    ("released", released::core),
    ("depth", released::depth),
    ("build", building::release),
    ("tests", building::tests),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let names = BENCHMARKS.map(|(name, _)| name);
    assert!(
        wanted.iter().all(|name| names.contains(&name.as_str())),
        "the benchmarks are {names:?}"
    );
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            run();
        }
    }
}
