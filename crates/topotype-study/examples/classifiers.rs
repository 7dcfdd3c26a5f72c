//! Trains every classifier on one table and tests it on another, on one thread, for `benches/classifiers.py`.
//!
//! Each table is a CSV file with no header: a class's number, and then the features. Each line printed gives a
//! classifier, its best time in seconds and its balanced error.

use std::error::Error;
use std::time::Instant;

use topotype::Context;
use topotype_study::learn::{Classifier, Confusion, Examples, Training, likeliest};

fn read(path: &str) -> Result<Examples, Box<dyn Error>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(path)?;
    let rows: Vec<(usize, Vec<f32>)> = reader.deserialize().collect::<Result<_, _>>()?;
    let classes = rows.iter().map(|(label, _)| label + 1).max().ok_or("the table is empty")?;
    let mut examples = Examples::new(rows[0].1.len(), classes);
    rows.iter().for_each(|(label, row)| examples.push(row, *label));
    Ok(examples)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, train, test] = &arguments[..] else { return Err("usage: classifiers TRAIN.csv TEST.csv".into()) };
    let (train, test, context) = (read(train)?, read(test)?, Context::new(Some(1)));
    let rows: Vec<f32> = test.rows().flatten().copied().collect();
    for classifier in Classifier::ALL {
        let (mut seconds, mut posteriors) = (f64::MAX, Vec::new());
        for _ in 0..3 {
            let start = Instant::now();
            posteriors = classifier.train(&train, Training::default(), &context)?.posteriors(&rows, &context)?;
            seconds = seconds.min(start.elapsed().as_secs_f64());
        }
        let answers = test.labels().iter().copied().zip(posteriors.chunks(test.classes()).map(likeliest));
        println!("{classifier} {seconds} {}", Confusion::of(test.classes(), answers).balanced_error());
    }
    Ok(())
}
