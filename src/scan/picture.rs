//! Decoding a file into an upright, opaque picture that can be sampled at any scale.

use std::hint::black_box;
use std::io::Cursor;
use std::sync::Mutex;

use image::metadata::Orientation;
use image::{
    ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage, RgbaImage,
};

use super::ScanError;
use super::plane::{Plane, Point, straddle};

/// A larger picture is shrunk to this many pixels or fewer: ample for a grid a fifth as wide.
const WORKING_PIXELS: u64 = 6_000_000;
/// Pictures that take more memory than this to decode take turns.
const LARGE_BYTES: u64 = 100_000_000;
/// No grid can be read from a picture narrower than this.
const LEAST_SIDE: u32 = 64;
/// Pixels along a cell of the straightened colour picture.
pub(super) const COLOUR_PITCH: u32 = 90;

/// A picture at full size, half size, quarter size and so on.
pub(super) struct Picture {
    levels: Vec<Level>,
}

pub(super) struct Level {
    colour: RgbImage,
    pub(super) grey: Plane,
    /// Its size over the full size.
    pub(super) scale: f32,
}

impl Picture {
    pub(super) fn decode(file: &[u8], max_pixels: u64) -> Result<Self, ScanError> {
        let damaged =
            |error: image::ImageError| ScanError::Damaged(error.to_string().trim().into());
        let format = format_of(file)?;
        let reader = ImageReader::with_format(Cursor::new(file), format);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        if pixels > max_pixels {
            return Err(ScanError::TooLarge { pixels, limit: max_pixels });
        }
        static TURN: Mutex<()> = Mutex::new(());
        let bytes = pixels * peak_bytes_per_pixel(file, format, decoder.color_type());
        let _turn = (bytes > LARGE_BYTES).then(|| TURN.lock());
        ensure_memory(bytes)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let decoded = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        let factor = (pixels as f64 / WORKING_PIXELS as f64).sqrt().ceil().max(1.0) as u32;
        if width.min(height) / factor < LEAST_SIDE {
            return Err(ScanError::NoGrid);
        }
        let opaque = match decoded.has_alpha() {
            true => flatten(&decoded.into_rgba8()),
            false => decoded.into_rgb8(),
        };
        let mut upright =
            DynamicImage::from(if factor > 1 { shrink(&opaque, factor) } else { opaque });
        upright.apply_orientation(orientation);
        Ok(Self::new(upright.into_rgb8()))
    }

    fn new(colour: RgbImage) -> Self {
        let halved = |level: &Level| {
            let large = level.colour.width().min(level.colour.height()) >= 2 * LEAST_SIDE;
            large.then(|| Level::new(shrink(&level.colour, 2), level.scale / 2.0))
        };
        Self { levels: std::iter::successors(Some(Level::new(colour, 1.0)), halved).collect() }
    }

    /// The width and height.
    pub(super) fn size(&self) -> Point {
        [self.levels[0].grey.width as f32, self.levels[0].grey.height as f32]
    }

    #[inline]
    pub(super) fn contains(&self, [x, y]: Point) -> bool {
        let [width, height] = self.size();
        x >= 0.0 && y >= 0.0 && x <= width && y <= height
    }

    /// The level to sample every `step` full-size pixels without missing thin lines.
    pub(super) fn level(&self, step: f32) -> &Level {
        let fine_enough = self.levels.iter().find(|level| step * level.scale <= 1.6);
        fine_enough.unwrap_or(&self.levels[self.levels.len() - 1])
    }
}

impl Level {
    fn new(colour: RgbImage, scale: f32) -> Self {
        let values = colour.as_chunks().0.iter().map(|&rgb| luma(rgb)).collect();
        let grey =
            Plane { width: colour.width() as usize, height: colour.height() as usize, values };
        Self { colour, grey, scale }
    }

    /// Where a point of the full-size picture is on this level.
    #[inline]
    pub(super) fn place(&self, [x, y]: Point) -> Point {
        [x * self.scale, y * self.scale]
    }

    #[inline]
    pub(crate) fn colour_at(&self, point: Point) -> Rgb<u8> {
        let [x, y] = self.place(point);
        let ([left, right], across) = straddle(x, self.grey.width);
        let ([top, bottom], down) = straddle(y, self.grey.height);
        let pixels: &[[u8; 3]] = self.colour.as_chunks().0;
        let channel = |i: usize| {
            let at = |x: usize, y: usize| f32::from(pixels[y * self.grey.width + x][i]);
            let blend = |y| at(left, y) * (1.0 - across) + at(right, y) * across;
            (blend(top) * (1.0 - down) + blend(bottom) * down + 0.5) as u8
        };
        Rgb([channel(0), channel(1), channel(2)])
    }
}

#[inline]
fn luma([red, green, blue]: [u8; 3]) -> f32 {
    0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
}

fn format_of(file: &[u8]) -> Result<ImageFormat, ScanError> {
    let start = &file[..file.len().min(512)];
    let other = match image::guess_format(file) {
        Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP)) => {
            return Ok(format);
        }
        Ok(ImageFormat::Avif) => "an AVIF picture",
        Ok(ImageFormat::Bmp) => "a BMP picture",
        Ok(ImageFormat::Gif) => "a GIF picture",
        Ok(ImageFormat::Tiff) => "a TIFF or raw picture",
        _ if matches!(
            start.get(4..11),
            Some(b"ftyphei" | b"ftyphev" | b"ftypmif" | b"ftypmsf")
        ) =>
        {
            "a HEIC picture"
        }
        _ if start.starts_with(b"%PDF") => "a PDF document",
        _ if start.windows(4).any(|word| word == b"<svg") => "an SVG drawing",
        _ if file.is_empty() => return Err(ScanError::Damaged("the file is empty".into())),
        _ => "not a known kind of picture",
    };
    Err(ScanError::Unsupported(other))
}

/// What the decoder, or the conversion to opaque 8-bit colour after it, holds at once.
fn peak_bytes_per_pixel(file: &[u8], format: ImageFormat, colour: ColorType) -> u64 {
    const PROGRESSIVE_FRAME: &[u8] = b"\xff\xc2";
    let decoded = u64::from(colour.bytes_per_pixel());
    match format {
        ImageFormat::Jpeg if memchr::memmem::find(file, PROGRESSIVE_FRAME).is_some() => decoded + 6,
        ImageFormat::WebP => decoded + 4,
        _ if colour == ColorType::Rgb8 => decoded,
        _ if colour.has_alpha() => decoded.max(3) + 4,
        _ => decoded + 3,
    }
}

/// Asks for the memory beforehand, as a decoder that is refused it aborts the process.
fn ensure_memory(decoding: u64) -> Result<(), ScanError> {
    // The rest of a scan takes less than this much more.
    let bytes = decoding + LARGE_BYTES;
    let mut probe = Vec::<u8>::new();
    let granted = probe.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    black_box(probe);
    granted.map_err(|_| ScanError::OutOfMemory(bytes.div_ceil(1_000_000)))
}

/// Lays a picture on white, or on black if it is light marks on nothing.
fn flatten(picture: &RgbaImage) -> RgbImage {
    let pixels: &[[u8; 4]] = picture.as_chunks().0;
    let (mut light, mut dark) = (0, 0);
    for &[red, green, blue, _] in pixels.iter().filter(|pixel| pixel[3] >= 128) {
        *(if luma([red, green, blue]) > 128.0 { &mut light } else { &mut dark }) += 1;
    }
    let ground = if light + dark < pixels.len() / 3 && light > 20 * dark { 0 } else { 255 };
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u32::from);
        Rgb([red, green, blue].map(|value| ((value * alpha + ground * (255 - alpha)) / 255) as u8))
    })
}

/// Averages each square of `factor` by `factor` pixels.
fn shrink(picture: &RgbImage, factor: u32) -> RgbImage {
    let mut small = RgbImage::new(picture.width() / factor, picture.height() / factor);
    let (stride, small_stride) = (3 * picture.width() as usize, 3 * small.width() as usize);
    let mut columns = vec![0; stride];
    for (band, out) in picture.chunks(stride * factor as usize).zip(small.chunks_mut(small_stride))
    {
        columns.fill(0);
        for row in band.chunks(stride) {
            columns.iter_mut().zip(row).for_each(|(total, &value)| *total += u32::from(value));
        }
        let squares = columns.as_chunks::<3>().0.chunks(factor as usize);
        for (square, pixel) in squares.zip(out.as_chunks_mut::<3>().0) {
            let totals = square.iter().fold([0; 3], |a, b| [a[0] + b[0], a[1] + b[1], a[2] + b[2]]);
            *pixel = totals.map(|total| (total / (factor * factor)) as u8);
        }
    }
    small
}
