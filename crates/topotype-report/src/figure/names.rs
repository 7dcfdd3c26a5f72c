//! Long names, shortened to fit a figure.

/// How many characters of a name's start, and of what precedes its first difference from another, are kept.
const CONTEXT: usize = 4;

/// The text, cut to this many characters.
pub(super) fn clipped(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.to_owned() } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// The names, each cut to about this many characters, so that those which differed still do.
pub(crate) fn told_apart<S: AsRef<str>>(names: impl IntoIterator<Item = S>, most: usize) -> Vec<String> {
    let names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let shorten = |name: &String| {
        let in_common = |other: &String| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let (length, common) = (name.chars().count(), names.iter().filter(|other| *other != name).map(in_common).max());
        match common.filter(|&common| length > most && common + CONTEXT >= most) {
            None => clipped(name, most),
            Some(common) => {
                let from = (common - CONTEXT).min(length + CONTEXT + 1 - most);
                clipped(
                    &String::from_iter(name.chars().take(CONTEXT).chain(['…']).chain(name.chars().skip(from))),
                    most,
                )
            }
        }
    };
    let short: Vec<_> = names.iter().map(shorten).collect();
    // Names that differ in several places, far apart, may still meet.
    let clashes =
        |place: usize| (0..names.len()).any(|other| short[other] == short[place] && names[other] != names[place]);
    let numbered =
        |place: usize| if clashes(place) { format!("{} ({})", short[place], place + 1) } else { short[place].clone() };
    (0..names.len()).map(numbered).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_what_tells_them_apart() {
        let name = |site, subject| format!("study-site-{site}-resting-state-subject-{subject}-preprocessed.csv");
        assert_eq!(told_apart([name(1, 7), name(1, 8)], 16), ["stud…ect-7-prep…", "stud…ect-8-prep…"]);
        let mut short = told_apart([name(1, 7), name(1, 8), name(2, 7), name(2, 8), "a.csv".into()], 16);
        short.sort();
        short.dedup();
        assert_eq!((short.len(), short[0].as_str()), (5, "a.csv"));
    }
}
