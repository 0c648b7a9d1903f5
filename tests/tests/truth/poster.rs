//! The equations of "How to center restricted Boltzmann machines" (Fischer, Melchior, Wang and
//! Wiskott), as printed: in the centered parameters, with every expectation a sum over both layers.

use rbm::{Layer, Model};
use rbm_tests::{Plain, Random, assert_all_close, dot, states, widened};

#[derive(Clone)]
pub struct Centered {
    /// W and the centered biases.
    pub theta: Plain,
    pub mu: Vec<f64>,
    pub lambda: Vec<f64>,
}

/// States (v, h), each with its probability.
pub type Joint = Vec<(f64, Vec<f64>, Vec<f64>)>;

impl Centered {
    /// The same random machine, here and in the library. A layer whose letter in `offsets` is 0 is
    /// not centered.
    pub fn random([m, n]: [usize; 2], scale: f32, offsets: &str, seed: u64) -> (Self, Model) {
        let mut random = Random::new(seed);
        let [w, b, c] = [m * n, m, n].map(|count| random.values(count, -scale, scale));
        let mu = random.values(m, 0.0, f32::from(!offsets.starts_with('0')));
        let lambda = random.values(n, 0.0, f32::from(!offsets.ends_with('0')));
        let theta = Plain { w: widened(&w), b: widened(&b), c: widened(&c) };
        let model = Model::from_centered(w, b, c, &mu, &lambda).unwrap();
        (Self { theta, mu: widened(&mu), lambda: widened(&lambda) }, model)
    }

    pub fn of(model: &Model) -> Self {
        let zeros = |layer| vec![0.0; model.units(layer)];
        let (mu, lambda) = (zeros(Layer::Visible), zeros(Layer::Hidden));
        let mut machine = Self { theta: Plain::of(model), mu, lambda };
        machine.recenter(
            widened(&model.offset(Layer::Visible)),
            widened(&model.offset(Layer::Hidden)),
        );
        machine
    }

    /// E = −(v−μ)ᵀb − cᵀ(h−λ) − (v−μ)ᵀW(h−λ)
    pub fn energy(&self, v: &[f64], h: &[f64]) -> f64 {
        let (v, h) = (minus(v, &self.mu), minus(h, &self.lambda));
        -dot(&v, &self.theta.b) - dot(&self.theta.c, &h) - dot(&v, &self.theta.downward(&h))
    }

    /// b′ = b + W(λ′ − λ) and c′ = c + Wᵀ(μ′ − μ)
    pub fn recenter(&mut self, mu: Vec<f64>, lambda: Vec<f64>) {
        self.theta.b = minus(&self.theta.b, &self.theta.downward(&minus(&self.lambda, &lambda)));
        self.theta.c = minus(&self.theta.c, &self.theta.upward(&minus(&self.mu, &mu)));
        (self.mu, self.lambda) = (mu, lambda);
    }

    /// p(v, h)
    pub fn under_model(&self) -> Joint {
        self.normalized(states(self.mu.len()), 1.0)
    }

    /// p(h | v), for equally likely rows v.
    pub fn under_data(&self, rows: &[Vec<f64>]) -> Joint {
        let share = 1.0 / rows.len() as f64;
        rows.iter().flat_map(|v| self.normalized([v.clone()].into_iter(), share)).collect()
    }

    fn normalized(&self, visible: impl Iterator<Item = Vec<f64>>, mass: f64) -> Joint {
        let pairs = visible.flat_map(|v| states(self.lambda.len()).map(move |h| (v.clone(), h)));
        let joint: Joint = pairs.map(|(v, h)| ((-self.energy(&v, &h)).exp(), v, h)).collect();
        let z: f64 = joint.iter().map(|(weight, ..)| weight).sum();
        joint.into_iter().map(|(weight, v, h)| (mass * weight / z, v, h)).collect()
    }

    /// ∇W = ⟨(v−μ)(h−λ)ᵀ⟩d − ⟨(v−μ)(h−λ)ᵀ⟩m, ∇b = ⟨v−μ⟩d − ⟨v−μ⟩m and ∇c = ⟨h−λ⟩d − ⟨h−λ⟩m
    pub fn gradient(&self, data: &Joint, model: &Joint) -> Plain {
        let [data, model] = [data, model].map(|joint| moments(joint, &self.mu, &self.lambda));
        data.zip(&model, |d, m| d - m)
    }

    /// Slides the offsets toward the means that their letters name, and gives the exact gradient.
    pub fn slide_and_gradient(&mut self, rows: &[Vec<f64>], offsets: &str, sliding: f64) -> Plain {
        let (data, model) = (self.under_data(rows), self.under_model());
        let (d, m) = (means(&data), means(&model));
        let slide = |old: &[f64], letter: &str, d: &[f64], m: &[f64]| {
            let target = |i: usize| match letter {
                "d" => d[i],
                "m" => m[i],
                "a" => 0.5 * (d[i] + m[i]),
                _ => 0.0,
            };
            (0..old.len()).map(|i| (1.0 - sliding) * old[i] + sliding * target(i)).collect()
        };
        self.recenter(
            slide(&self.mu, &offsets[..1], &d.b, &m.b),
            slide(&self.lambda, &offsets[1..], &d.c, &m.c),
        );
        self.gradient(&data, &model)
    }

    pub fn ascend(&mut self, rate: f64, direction: &Plain) {
        self.theta = self.theta.zip(direction, |value, slope| value + rate * slope);
    }

    pub fn step(&mut self, rows: &[Vec<f64>], offsets: &str, sliding: f64, rate: f64) {
        let gradient = self.slide_and_gradient(rows, offsets, sliding);
        self.ascend(rate, &gradient);
    }

    /// W, both centered biases and both offsets.
    pub fn values(&self) -> Vec<f64> {
        [self.theta.values(), self.mu.clone(), self.lambda.clone()].concat()
    }

    #[track_caller]
    pub fn assert_is(&self, model: &Model, tolerance: f64, what: &str) {
        assert_all_close(&Self::of(model).values(), &self.values(), tolerance, what);
    }
}

/// ⟨vhᵀ⟩, ⟨v⟩ and ⟨h⟩.
pub fn means(joint: &Joint) -> Plain {
    let (_, v, h) = &joint[0];
    moments(joint, &vec![0.0; v.len()], &vec![0.0; h.len()])
}

fn moments(joint: &Joint, mu: &[f64], lambda: &[f64]) -> Plain {
    let terms = joint.iter().map(|(p, v, h)| {
        let (b, c) = (minus(v, mu), minus(h, lambda));
        let w = b.iter().flat_map(|v| c.iter().map(move |h| v * h)).collect();
        Plain { w, b, c }.map(|value| p * value)
    });
    terms.reduce(|sum, term| sum.zip(&term, |a, b| a + b)).unwrap()
}

fn minus(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}
