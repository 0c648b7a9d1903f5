//! What the touring programs print.

/// Lines of a name and some numbers, each spelt in a way that keeps all its bits.
#[derive(Default)]
pub struct Lines(Vec<String>);

impl Lines {
    fn parse(printed: &str) -> Self {
        let mut lines = Self::default();
        for (name, numbers) in printed.lines().map(|line| line.rsplit_once(':').unwrap()) {
            lines.show(name, numbers.split_whitespace().map(|x| x.parse::<f64>().unwrap()));
        }
        lines
    }

    pub fn show<T: Into<f64>>(
        &mut self,
        name: impl ToString,
        numbers: impl IntoIterator<Item = T>,
    ) {
        let numbers: Vec<f64> = numbers.into_iter().map(Into::into).collect();
        self.0.push(format!("{}: {numbers:?}", name.to_string()));
    }

    pub fn assert_printed(&self, printed: &str) {
        let found = Self::parse(printed).0;
        found.iter().zip(&self.0).for_each(|(found, expected)| assert_eq!(found, expected));
        assert_eq!(found.len(), self.0.len());
    }
}
