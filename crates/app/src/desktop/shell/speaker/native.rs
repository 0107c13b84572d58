//! Sound through the default output of Windows or macOS.

use std::thread;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{Failure, Feed};

pub(super) fn play(feed: &Feed) -> Result<(), Failure> {
    let device = cpal::default_host().default_output_device().ok_or("there is no device")?;
    let config = device.default_output_config()?.config();
    let channels = usize::from(config.channels).max(1);
    let (mut fill, mut pairs) = (feed.samples(config.sample_rate), Vec::new());
    let write = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        pairs.resize(out.len() / channels, [0.0; 2]);
        fill(&mut pairs);
        out.fill(0.0);
        for (speakers, &[left, right]) in out.chunks_mut(channels).zip(&pairs) {
            match speakers {
                [first, second, ..] => (*first, *second) = (left, right),
                mono => mono.fill(left.midpoint(right)),
            }
        }
    };
    let complain = |error| tracing::debug!(%error, "the sound device failed");
    let stream = device.build_output_stream(config, write, complain, None)?;
    stream.play()?;
    while feed.is_open() {
        thread::park();
    }
    Ok(())
}
