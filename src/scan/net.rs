//! Runs the small convolutional networks that `scripts/scan/train.py` writes.

use std::sync::LazyLock;

use ndarray::{Array2, ArrayView2};

use super::plane::{Plane, greater, mean};

pub(super) static EDGES: LazyLock<Net> =
    LazyLock::new(|| Net::load(include_bytes!("models/edges.bin")));
pub(super) static SUMS: LazyLock<Net> =
    LazyLock::new(|| Net::load(include_bytes!("models/sums.bin")));
pub(super) static DIGITS: LazyLock<Net> =
    LazyLock::new(|| Net::load(include_bytes!("models/digits.bin")));

/// Patches that go through together: enough to reuse the weights, few enough to stay in cache.
const BATCH: usize = 16;

pub(super) struct Net(Vec<Layer>);

struct Layer {
    /// Height and width.
    kernel: [usize; 2],
    stride: usize,
    padding: usize,
    pool: bool,
    /// A row for each place in the kernel and input channel; a column for each output.
    weights: Array2<f32>,
    biases: Vec<f32>,
}

/// Values by patch, row, column and channel.
struct Features {
    height: usize,
    width: usize,
    channels: usize,
    values: Vec<f32>,
}

impl Net {
    /// Each layer is six bytes of shape, a scale and a bias for each output, and 8-bit weights.
    fn load(mut file: &[u8]) -> Self {
        let (mut layers, mut inputs) = (Vec::new(), 1);
        while let Some((shape, rest)) = file.split_first_chunk::<6>() {
            let [outputs, height, width, stride, padding, pool] = shape.map(usize::from);
            let rows = height * width * inputs;
            let (floats, rest) = rest.split_at(8 * outputs);
            let (steps, rest) = rest.split_at(rows * outputs);
            let float = |i: usize| f32::from_le_bytes(floats.as_chunks().0[i]);
            let weight = |(row, i)| f32::from(steps[row * outputs + i] as i8) * float(2 * i);
            layers.push(Layer {
                kernel: [height, width],
                stride,
                padding,
                pool: pool != 0,
                weights: Array2::from_shape_fn((rows, outputs), |at: (usize, usize)| weight(at)),
                biases: (0..outputs).map(|i| float(2 * i + 1)).collect(),
            });
            (file, inputs) = (rest, outputs);
        }
        Self(layers)
    }

    /// The `N` outputs for each patch.
    pub(super) fn run<const N: usize>(&self, patches: &[Plane]) -> Vec<[f32; N]> {
        let mut outputs = Vec::with_capacity(patches.len());
        for batch in patches.chunks(BATCH) {
            let (height, width) = (batch[0].height, batch[0].width);
            let values = batch.iter().flat_map(standardised).collect();
            let mut features = Features { height, width, channels: 1, values };
            for (i, layer) in self.0.iter().enumerate() {
                let floor = if i + 1 < self.0.len() { 0.0 } else { f32::NEG_INFINITY };
                features = layer.apply(&features, floor);
            }
            outputs.extend(features.values.as_chunks().0);
        }
        outputs
    }
}

/// Ink as positive values of about unit spread, whatever the light; bare paper stays near zero.
fn standardised(patch: &Plane) -> impl Iterator<Item = f32> {
    let middle = mean(&patch.values);
    let squares: f32 = patch.values.iter().map(|value| (value - middle) * (value - middle)).sum();
    let gain = 1.0 / ((squares / patch.values.len() as f32).sqrt() + 0.02 * middle + 1.0);
    patch.values.iter().map(move |value| (middle - value) * gain)
}

impl Layer {
    /// Convolves, raises every value to `floor`, and pools.
    fn apply(&self, input: &Features, floor: f32) -> Features {
        let height = (input.height + 2 * self.padding - self.kernel[0]) / self.stride + 1;
        let width = (input.width + 2 * self.padding - self.kernel[1]) / self.stride + 1;
        let windows = self.windows(&input.padded(self.padding), height, width);
        let (depth, channels) = self.weights.dim();
        let windows = ArrayView2::from_shape((windows.len() / depth, depth), &windows)
            .expect("each window is as long as the kernel");
        let (mut values, _) = windows.dot(&self.weights).into_raw_vec_and_offset();
        for pixel in values.chunks_mut(channels) {
            for (value, bias) in pixel.iter_mut().zip(&self.biases) {
                *value = greater(*value + bias, floor);
            }
        }
        let output = Features { height, width, channels, values };
        if self.pool { output.pooled() } else { output }
    }

    /// What the kernel covers at each of its places, one after another.
    fn windows(&self, input: &Features, height: usize, width: usize) -> Vec<f32> {
        let patches = input.values.chunks(input.height * input.width * input.channels);
        let mut windows = Vec::with_capacity(patches.len() * height * width * self.weights.nrows());
        for patch in patches {
            for place in 0..height * width {
                let (top, left) = (place / width * self.stride, place % width * self.stride);
                for y in top..top + self.kernel[0] {
                    let start = (y * input.width + left) * input.channels;
                    windows.extend_from_slice(&patch[start..][..self.kernel[1] * input.channels]);
                }
            }
        }
        windows
    }
}

impl Features {
    fn padded(&self, padding: usize) -> Self {
        let (height, width) = (self.height + 2 * padding, self.width + 2 * padding);
        let rows = self.values.chunks(self.width * self.channels);
        let mut values = vec![0.0; rows.len() / self.height * height * width * self.channels];
        for (i, row) in rows.enumerate() {
            let y = i / self.height * height + i % self.height + padding;
            values[(y * width + padding) * self.channels..][..row.len()].copy_from_slice(row);
        }
        Self { height, width, channels: self.channels, values }
    }

    /// The greatest of each two by two; the height and width are even.
    fn pooled(&self) -> Self {
        let (channels, row) = (self.channels, self.width * self.channels);
        let mut values = Vec::with_capacity(self.values.len() / 4);
        for (upper, lower) in self.values.chunks(2 * row).map(|rows| rows.split_at(row)) {
            for (upper, lower) in upper.chunks(2 * channels).zip(lower.chunks(2 * channels)) {
                let ((a, b), (c, d)) = (upper.split_at(channels), lower.split_at(channels));
                let fours = a.iter().zip(b).zip(c.iter().zip(d));
                values.extend(
                    fours.map(|((a, b), (c, d))| greater(greater(*a, *b), greater(*c, *d))),
                );
            }
        }
        Self { height: self.height / 2, width: self.width / 2, channels, values }
    }
}
