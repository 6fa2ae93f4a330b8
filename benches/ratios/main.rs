//! Sixmile's speed, as ratios within one run: `cargo bench --no-default-features`.

mod lab;
mod routes;
mod scrub;

use std::{
    error::Error,
    time::{Duration, Instant},
};

use criterion::Criterion;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Benchmarks some work that returns how many units it did, and gives the median seconds for one unit.
fn seconds(criterion: &mut Criterion, name: &str, mut work: impl FnMut() -> u32) -> f64 {
    let mut samples = Vec::new();
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|iterations| {
            let began = Instant::now();
            let units: f64 = (0..iterations).map(|_| f64::from(work())).sum();
            samples.push(began.elapsed().as_secs_f64() / units);
            began.elapsed()
        });
    });
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied().unwrap_or(f64::NAN)
}

fn main() -> Outcome {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let ratios = [scrub::ratios(&mut criterion)?, lab::ratios(&mut criterion)?].concat();
    let ratios = ratios.into_iter().map(|(name, ratio)| (name.to_owned(), ratio));
    for (name, ratio) in ratios.chain(routes::ratios(&mut criterion)?) {
        println!("{ratio:8.2}  {name}");
    }
    Ok(())
}
