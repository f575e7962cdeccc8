//! Our decoder against the `explode` crate, and our encoder against both.

#![no_main]

#[path = "../../../src/mpq/dcl/codes.rs"]
mod codes;
#[path = "../../../src/mpq/dcl/decode.rs"]
mod decode;
#[path = "../../../src/mpq/dcl/encode.rs"]
mod encode;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let decode = |stream: &[u8], room: usize| {
        let mut out = vec![0; room];
        decode::decode(stream, &mut out)
            .filter(|decoded| decoded.complete)
            .map(|decoded| out[..decoded.len].to_vec())
    };
    match explode::explode(data) {
        Ok(expected) => assert_eq!(decode(data, expected.len() + 1), Some(expected)),
        Err(_) => drop(decode(data, 4096)),
    }
    let stream = encode::encode(data);
    assert_eq!(explode::explode(&stream).unwrap(), data);
    assert_eq!(decode(&stream, data.len() + 1).unwrap(), data);
});
