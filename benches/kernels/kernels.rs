//! The kernels alone, on one thread and each instruction set of the machine: `cargo bench -p topotype-benches`.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use topotype::generate::Spec;
use topotype::graph::Adjacency;
use topotype::internal::{random, simd};
use topotype::measure::Selection;
use topotype::{Context, Graph, identify, null};

const SECOND: Duration = Duration::from_secs(1);

fn sample(model: &str, nodes: usize) -> Graph {
    let spec = Spec::new(model).with("nodes", nodes as f64);
    let spec = match model {
        "geometric" => spec.with("radius", (4.0 / nodes as f64).sqrt()),
        _ => spec.with("links", 6.0).with("p", 0.5),
    };
    spec.sample_shuffled(1, &Context::default()).expect("the parameters are valid")
}

fn metric_kernels(criterion: &mut Criterion) {
    for (model, nodes) in [("holme-kim", 250), ("holme-kim", 3000), ("geometric", 3000)] {
        let (graph, mut group) = (sample(model, nodes), criterion.benchmark_group(format!("{model}-{nodes}")));
        for family in ["betweenness", "closeness", "eigenvector", "local_efficiency", "triads"] {
            let selection = Selection::parse(&[family]).expect("the family exists");
            for (name, level) in simd::available() {
                let context = Context::new(Some(1)).with_simd(level);
                group.bench_function(BenchmarkId::new(family, name), |timer| {
                    timer.iter(|| selection.values(&graph, 1, &context));
                });
            }
        }
    }
}

fn linear_jobs(criterion: &mut Criterion) {
    let context = Context::new(Some(1));
    for nodes in [1000, 100_000] {
        let (graph, mut group) = (sample("holme-kim", nodes), criterion.benchmark_group(format!("linear-{nodes}")));
        let pairs: Vec<_> = graph.edges().collect();
        group.throughput(Throughput::Elements(pairs.len() as u64));
        group.bench_function("assemble", |timer| timer.iter(|| Adjacency::undirected(nodes, &pairs, &context)));
        group.bench_function("rewire", |timer| {
            timer.iter(|| null::rewired(graph.adjacency(), None, 10.0, &mut random::stream(1, 0), &context));
        });
        group.bench_function("identify", |timer| {
            timer.iter(|| identify::identify(&graph, &identify::Options::default(), &context));
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(SECOND / 4).measurement_time(SECOND);
    targets = metric_kernels, linear_jobs
}
criterion_main!(benches);
