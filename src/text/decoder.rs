//! Turns UTF-8, or UTF-16 with a byte order mark, into UTF-8.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

/// No UTF-8 has this byte, so it spoils the line where the input was malformed, and only that.
const MALFORMED: u8 = 0xff;

/// It gives what has come at once. `encoding_rs_io` would wait for three bytes, so a first command of
/// one letter would get no answer, and it would replace bad UTF-16 in silence.
pub(super) struct Decoded<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
}

impl<R> Decoded<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, decoder: Some(UTF_8.new_decoder()) }
    }
}

impl<R: BufRead> Read for Decoded<R> {
    /// `out` must have room for a character and one byte more.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let room = out.len() - 1;
        while let Some(decoder) = &mut self.decoder {
            let bytes = self.input.fill_buf()?;
            let is_last = bytes.is_empty();
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut out[..room], is_last);
            self.input.consume(read);
            if is_last {
                self.decoder = None;
            }
            if let DecoderResult::Malformed(..) = result {
                out[written] = MALFORMED;
                return Ok(written + 1);
            } else if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}
