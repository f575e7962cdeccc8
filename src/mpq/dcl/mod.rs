//! PKWARE DCL ("implode") is the compression that editors write and 1.16.1 reads.
//!
//! Two header bytes give the literal mode and the dictionary size. Tokens follow, read from the
//! low bit: 0 and a literal, or 1, a length and a distance. Three fixed prefix codes spell them.

mod codes;
mod decoder;
mod encoder;

pub use decoder::{Decoded, decode};
pub use encoder::encode;

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use proptest::prelude::*;

    use super::*;

    fn decoded(stream: &[u8], room: usize) -> Option<(Vec<u8>, bool)> {
        let mut out = vec![0; room];
        let decoded = decode(stream, &mut out)?;
        out.truncate(decoded.len);
        Some((out, decoded.complete))
    }

    /// Makes runs of a few different bytes, so that every length and distance occurs.
    fn repetitive() -> impl Strategy<Value = Vec<u8>> {
        let run = (0..6_u8, prop_oneof![9 => 1..4_usize, 1 => 1..700_usize]);
        prop::collection::vec(run, 0..400)
            .prop_map(|runs| runs.into_iter().flat_map(|(byte, len)| vec![byte; len]).collect())
    }

    #[test]
    fn decoding_stops_when_the_output_is_full() {
        assert_eq!(decoded(&encode(&[7; 900]), 10), Some((vec![7; 10], true)));
    }

    #[test]
    fn a_cut_stream_gives_what_it_has_and_says_so() {
        let stream = encode(b"abcdefgh");
        assert_eq!(decoded(&stream[..6], 8), Some((b"abc".to_vec(), false)));
    }

    #[test]
    fn no_copy_is_longer_than_516_bytes() {
        // Seven bytes hold the header, a literal and one copy.
        for run in [517, 518, 519, 2000] {
            let (start, _) = decoded(&encode(&vec![7; run])[..7], run).unwrap();
            assert_eq!(start.len(), 1 + 516);
        }
    }

    #[test]
    fn a_copy_from_before_the_start_is_refused() {
        assert_eq!(decoded(&[0, 4, 0xFF, 0xFF], 8), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn both_decoders_read_what_we_encode(
            data in prop_oneof![repetitive(), prop::collection::vec(any::<u8>(), 0..5000)],
        ) {
            let stream = encode(&data);
            prop_assert_eq!(&explode::explode(&stream).unwrap(), &data);
            prop_assert_eq!(decoded(&stream, data.len() + 1), Some((data, true)));
        }

        /// Any bits are a stream. Clearing half of them favours literals, so streams last longer.
        #[test]
        fn any_stream_decodes_as_the_oracle_does(
            mode in 0..2_u8,
            dictionary in 4..7_u8,
            noise in prop::collection::vec(any::<(u8, u8)>(), 0..300),
        ) {
            let mut stream = vec![mode, dictionary];
            stream.extend([0; 900]);
            stream.extend(noise.iter().map(|(a, b)| a & b));
            // The oracle is asked for one byte at a time, so that an error loses none.
            let reader = BufReader::with_capacity(1, explode::ExplodeReader::new(&stream[..]));
            let oracle: Vec<u8> = reader.bytes().map_while(Result::ok).collect();
            prop_assert!(oracle.len() > 400);
            prop_assert_eq!(decoded(&stream, oracle.len()), Some((oracle, true)));
        }
    }
}
